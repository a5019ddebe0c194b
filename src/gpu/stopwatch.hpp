// Reads a device's own clock between the dispatches of a compute pass. Desktop only.
#pragma once

#include <vector>

#include "gpu/device.hpp"

namespace tatter::gpu {

class Stopwatch {
public:
    static bool works_on(const Device& device);

    Stopwatch(Device& device, int marks);

    // Notes when all the work recorded so far has ended.
    void mark(Commands& commands, int index) const;
    // Follows the last mark. Every one must have been made.
    void collect(Commands& commands) const;
    // Waits for those commands, and gives the seconds from each mark to the next.
    std::vector<double> laps() const;

private:
    Device* device_;
    int marks_;
    std::vector<Handle> sets_;
    Buffer resolved_;
    Buffer readback_;
};

}  // namespace tatter::gpu
