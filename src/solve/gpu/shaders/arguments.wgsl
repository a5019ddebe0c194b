// What one dispatch is told. See Arguments in pipeline.hpp.
struct Arguments {
    gate: i32,
    inverted: i32,
    count: i32,
    length: i32,
    per_entry: i32,
    threads: i32,
    level: i32,
    never: i32,
    counters: array<vec4i, 8>,
    totals_read: array<vec4i, 3>,
    totals_added: array<vec4i, 3>,
}

@group(0) @binding(0) var<uniform> arguments: Arguments;

// Each shader defines count_of, as only some may bind the counters as atomics.
fn gate_is_open() -> bool {
    return arguments.gate < 0 || (count_of(arguments.gate) != 0) != (arguments.inverted != 0);
}

