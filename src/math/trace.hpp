// The lines of WGSL that running a template over traced values (math/traced.hpp) leaves behind.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace tatter::traced {

// What stands in for one `{}` of a line's pattern.
struct Operand {
    enum class Kind : std::uint8_t { none, value, variable, real, integer, boolean, numeral };

    std::uint32_t bits = 0;  // a literal's, or the number of the line that defines it
    Kind kind = Kind::none;

    // Prints as bare digits, which can complete a name.
    static Operand numeral(int number) {
        return {static_cast<std::uint32_t>(number), Kind::numeral};
    }
    bool is_literal() const { return kind != Kind::value && kind != Kind::variable; }
    bool operator==(const Operand&) const = default;
};

using Operands = std::array<Operand, 4>;

// While one exists, the traced values of its thread write to it. Patterns are string literals.
class Trace {
public:
    // Names something that can be read and written, such as an array. Two never overlap.
    using Memory = std::uint32_t;

    Trace();
    ~Trace();
    Trace(const Trace&) = delete;
    Trace& operator=(const Trace&) = delete;

    static Trace& current();

    // A value that depends on its operands alone, and so is computed once in a scope.
    Operand compute(const char* pattern, const Operands& operands = {});
    // A value that is shared only for as long as nothing can have written to `memory`.
    Operand read(Memory memory, const char* pattern, const Operands& operands);
    // A value with a side effect, which is neither shared nor dropped.
    Operand perform(const char* pattern, const Operands& operands);
    void statement(const char* pattern, const Operands& operands = {});
    void write(Memory memory, const char* pattern, const Operands& operands);

    Operand declare_variable(Operand initial);
    Operand read_variable(Operand variable);
    void write_variable(Operand variable, Operand value);

    // Values made in a scope end with it.
    void open_branch(Operand condition);
    void open_loop();
    void break_unless(Operand condition);
    void close_scope();

    // Statements for a function's body, without the values that nothing uses.
    std::string wgsl() const;
    // Equal only for traces with equal WGSL, and far cheaper.
    std::string fingerprint() const;

private:
    enum class Role : std::uint8_t { value, effect, variable, statement, opening, closing };

    struct Line {
        const char* pattern = nullptr;
        Operands operands;
        std::uint32_t version = 0;  // of the memory that it reads
        Role role = Role::value;

        bool operator==(const Line&) const = default;
    };
    struct LineHash {
        std::size_t operator()(const Line& line) const;
    };

    std::uint32_t append(const Line& line);
    Operand share(const Line& line);
    std::vector<bool> needed_lines() const;

    Trace* outer_;
    std::vector<Line> lines_;
    std::vector<std::uint32_t> scopes_;  // the line that opened each
    std::unordered_map<Line, std::uint32_t, LineHash> shared_;
    std::unordered_map<Memory, std::uint32_t> last_writes_;
    std::uint32_t last_loop_ = 0;
};

}  // namespace tatter::traced
