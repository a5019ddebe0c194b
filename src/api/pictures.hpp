// A world's artwork, painted when it is first needed, with the host's own pictures in it.
#pragma once

#include <tatter/context.h>

#include <cstdint>
#include <map>
#include <optional>
#include <utility>

#include "sheet/artwork.hpp"

namespace tatter {
class Show;
}

namespace tatter::api {

class Pictures {
public:
    // Both must outlive it.
    Pictures(tt_context& tt, const Show& show) : tt_(tt), show_(show) {}

    // Paints it if it is out of date.
    const Artwork& artwork();
    // Changes whenever all of the artwork must be taken again. It paints nothing.
    std::uint64_t painting() const;
    // Changes when the host gives this sheet a picture, which leaves the rest as it was.
    std::uint64_t host_revision(int sheet) const;

    // `pixels` are sRGB with straight alpha.
    void set(int sheet, bool back, const std::uint8_t* pixels, int width, int height);
    void remove(int sheet, bool back);
    void repaint() { ++repaints_; }

private:
    using Side = std::pair<int, bool>;  // the sheet, and whether it is the back

    void print(const Side& side, const Bitmap& picture);

    tt_context& tt_;
    const Show& show_;
    Artwork artwork_;
    std::optional<std::uint64_t> painted_;
    std::uint64_t repaints_ = 0;
    std::map<Side, Bitmap> given_;
    std::map<int, std::uint64_t> host_revisions_;
};

}  // namespace tatter::api
