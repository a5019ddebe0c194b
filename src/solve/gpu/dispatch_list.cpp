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
        entries_.push_back({dispatch.pipeline, group, dispatch.workgroups});
        blocks.push_back(dispatch.arguments);
    }
    device.write(arguments_, std::as_bytes(std::span(blocks)));
}

void DispatchList::record(gpu::Commands& commands) const {
    std::uint32_t offset = 0;
    for (const Entry& entry : entries_) {
        commands.use(entry.pipeline->compiled());
        commands.bind(0, entry.group, {&offset, 1});
        commands.dispatch(entry.workgroups[0], entry.workgroups[1]);
        offset += sizeof(Arguments);
    }
}

}  // namespace tatter::solve
