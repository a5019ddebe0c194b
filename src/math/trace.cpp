#include "math/trace.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <string_view>
#include <utility>

namespace tatter::traced {
namespace {

using Kind = Operand::Kind;

thread_local Trace* active = nullptr;

Trace::Memory memory_of(Operand variable) {
    return ~variable.bits;  // out of the way of the caller's numbers
}

// The shortest digits that read back as the same float. WGSL cannot spell an infinity.
std::string real_literal(float value) {
    if (std::isnan(value)) {
        throw std::domain_error("a traced constant is not a number");
    }
    constexpr float largest = std::numeric_limits<float>::max();
    if (std::abs(value) >= largest) {
        return value > 0 ? "0x1.fffffep127f" : "-0x1.fffffep127f";
    }
    std::array<char, 24> digits{};
    char* const start = digits.data();
    return std::string(start, std::to_chars(start, start + digits.size(), value).ptr) + "f";
}

std::string spell(Operand operand) {
    const auto integer = std::bit_cast<int>(operand.bits);
    switch (operand.kind) {
        case Kind::value:
            return "v" + std::to_string(operand.bits);
        case Kind::variable:
            return "m" + std::to_string(operand.bits);
        case Kind::real:
            return real_literal(std::bit_cast<float>(operand.bits));
        case Kind::integer:
            // A minus sign is an operator, and the least int has no positive twin.
            return integer == std::numeric_limits<int>::min()
                       ? "i32(" + std::to_string(integer) + ")"
                       : std::to_string(integer) + "i";
        case Kind::boolean:
            return operand.bits != 0 ? "true" : "false";
        case Kind::numeral:
            return std::to_string(integer);
        case Kind::none:
            break;
    }
    throw std::logic_error("a traced line lacks an operand");
}

std::string fill(std::string_view pattern, const Operands& operands) {
    std::string text;
    std::size_t next = 0;
    for (auto hole = pattern.find("{}"); hole != std::string_view::npos;
         hole = pattern.find("{}")) {
        text.append(pattern.substr(0, hole)).append(spell(operands.at(next++)));
        pattern.remove_prefix(hole + 2);
    }
    return text.append(pattern);
}

}  // namespace

Trace::Trace() : outer_(std::exchange(active, this)) {}

Trace::~Trace() {
    active = outer_;
}

Trace& Trace::current() {
    if (active == nullptr) {
        throw std::logic_error("a traced value was used outside a trace");
    }
    return *active;
}

std::size_t Trace::LineHash::operator()(const Line& line) const {
    std::uint64_t hash = std::hash<const char*>()(line.pattern) + line.version;
    for (const Operand& operand : line.operands) {
        hash = (hash * 0x9e3779b97f4a7c15U) + operand.bits;
    }
    return hash;
}

std::uint32_t Trace::append(const Line& line) {
    lines_.push_back(line);
    return static_cast<std::uint32_t>(lines_.size() - 1);
}

Operand Trace::share(const Line& line) {
    const auto [place, is_new] = shared_.try_emplace(line, 0);
    if (is_new) {
        place->second = append(line);
    }
    return {place->second, Kind::value};
}

Operand Trace::compute(const char* pattern, const Operands& operands) {
    return share({pattern, operands});
}

// A read from before a loop cannot serve inside it, as the rest of the body may yet write.
Operand Trace::read(Memory memory, const char* pattern, const Operands& operands) {
    return share({pattern, operands, std::max(last_writes_[memory], last_loop_)});
}

Operand Trace::perform(const char* pattern, const Operands& operands) {
    return {append({pattern, operands, 0, Role::effect}), Kind::value};
}

void Trace::statement(const char* pattern, const Operands& operands) {
    append({pattern, operands, 0, Role::statement});
}

void Trace::write(Memory memory, const char* pattern, const Operands& operands) {
    last_writes_[memory] = append({pattern, operands, 0, Role::statement}) + 1;
}

Operand Trace::declare_variable(Operand initial) {
    return {append({"{}", {initial}, 0, Role::variable}), Kind::variable};
}

Operand Trace::read_variable(Operand variable) {
    return read(memory_of(variable), "{}", {variable});
}

void Trace::write_variable(Operand variable, Operand value) {
    write(memory_of(variable), "{} = {};", {variable, value});
}

void Trace::open_branch(Operand condition) {
    scopes_.push_back(append({"if ({}) {", {condition}, 0, Role::opening}));
}

void Trace::open_loop() {
    scopes_.push_back(append({"loop {", {}, 0, Role::opening}));
    last_loop_ = scopes_.back() + 1;
}

void Trace::break_unless(Operand condition) {
    statement("if (!{}) { break; }", {condition});
}

void Trace::close_scope() {
    for (std::size_t line = scopes_.back(); line < lines_.size(); ++line) {
        shared_.erase(lines_[line]);
    }
    scopes_.pop_back();
    append({"}", {}, 0, Role::closing});
}

std::vector<bool> Trace::needed_lines() const {
    std::vector<bool> needed(lines_.size());
    for (std::size_t line = lines_.size(); line-- > 0;) {
        needed[line] = needed[line] || lines_[line].role != Role::value;
        for (const Operand& operand : lines_[line].operands) {
            if (needed[line] && operand.kind == Kind::value) {
                needed[operand.bits] = true;
            }
        }
    }
    return needed;
}

std::string Trace::wgsl() const {
    const std::vector<bool> needed = needed_lines();
    std::string text;
    std::size_t depth = 1;
    for (std::size_t number = 0; number < lines_.size(); ++number) {
        if (!needed[number]) {
            continue;
        }
        const Line& line = lines_[number];
        const std::string filled = fill(line.pattern, line.operands);
        depth -= line.role == Role::closing ? 1 : 0;
        text.append(4 * depth, ' ');
        depth += line.role == Role::opening ? 1 : 0;
        if (line.role == Role::value || line.role == Role::effect) {
            text += "let v" + std::to_string(number) + " = " + filled + ";\n";
        } else if (line.role == Role::variable) {
            text += "var m" + std::to_string(number) + " = " + filled + ";\n";
        } else {
            text += filled + "\n";
        }
    }
    return text;
}

std::string Trace::fingerprint() const {
    std::string bytes;
    const auto add = [&](const auto& value) {
        const auto raw = std::bit_cast<std::array<char, sizeof(value)>>(value);
        bytes.append(raw.data(), raw.size());
    };
    for (const Line& line : lines_) {
        add(std::bit_cast<std::uintptr_t>(line.pattern));
        add(line.role);
        for (const Operand& operand : line.operands) {
            if (operand.kind != Kind::none) {
                add(operand.kind);
                add(operand.bits);
            }
        }
    }
    return bytes;
}

}  // namespace tatter::traced
