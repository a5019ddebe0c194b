#include "solve/gpu/dispatch_list.hpp"

#include <map>

namespace tatter::solve {

DispatchList::DispatchList(gpu::Device& device, std::span<const Dispatch> dispatches)
    : arguments_(device.create_buffer("pass arguments", gpu::BufferKind::uniform,
                                      dispatches.size() * sizeof(Arguments))) {
    std::vector<Arguments> blocks;
    std::map<const Pipeline*, gpu::BindGroup> groups;
    for (const Dispatch& dispatch : dispatches) {
        gpu::BindGroup& group = groups[dispatch.pipeline];
        if (!group) {
            group = dispatch.pipeline->bind(device, arguments_);
        }
        entries_.push_back({dispatch, group});
        blocks.push_back(dispatch.arguments);
    }
    device.write(arguments_, std::as_bytes(std::span(blocks)));
}

void DispatchList::record(gpu::Commands& commands, const gpu::Stopwatch* stopwatch) const {
    if (stopwatch != nullptr) stopwatch->mark(commands, 0);
    for (int index = 0; const auto& [dispatch, group] : entries_) {
        const std::uint32_t offset = index++ * sizeof(Arguments);
        commands.use(dispatch.pipeline->compiled());
        commands.bind(0, group, {&offset, 1});
        commands.dispatch(dispatch.workgroups[0], dispatch.workgroups[1]);
        if (stopwatch != nullptr) stopwatch->mark(commands, index);
    }
}

void DispatchList::tell(Profile& profile, std::span<const double> laps,
                        std::span<const int> counters) const {
    for (int index = 0; const auto& [dispatch, group] : entries_) {
        const Arguments& given = dispatch.arguments;
        const bool open = given.gate < 0 || (counters[given.gate] != 0) != (given.inverted != 0);
        profile.add(open ? dispatch.name : "Closed passes", laps[index++]);
    }
}

}  // namespace tatter::solve
