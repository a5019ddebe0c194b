// The frame of a traced kernel, which supplies run_item and run_workgroup.

fn count_of(counter: i32) -> i32 {
    return atomicLoad(&counters[counter]);
}

fn item_count() -> i32 {
    if (arguments.length < 0) {
        return arguments.count;
    }
    let entries = min(count_of(arguments.length), arguments.count);
    return min(arguments.count, entries * arguments.per_entry);
}

fn run_items(lane: i32, group: i32) {
    let count = item_count();
    for (var item = group * lanes + lane; item < count; item += arguments.threads) {
        run_item(item);
    }
}

@compute @workgroup_size(lanes)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    run_workgroup(i32(lane), i32(group.x));
}

