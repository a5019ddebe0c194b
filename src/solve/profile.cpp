#include "solve/profile.hpp"

#include "solve/machine.hpp"

namespace tatter::solve {
namespace {

// GCC and Clang both print "... Kernel = tatter::solve::Name" and then one of ; ] <.
template <class Kernel>
constexpr std::string_view kernel_name() {
    std::string_view text = static_cast<const char*>(__PRETTY_FUNCTION__);
    text.remove_prefix(text.find("Kernel = "));
    text = text.substr(0, text.find_first_of(";]<"));
    return text.substr(text.find_last_of(": ") + 1);
}

template <class... Kernels>
std::string_view held_name(const std::variant<Kernels...>& kernel) {
    static constexpr std::array names = {kernel_name<Kernels>()...};
    return names[kernel.index()];
}

}  // namespace

std::string_view name_of(const Pass& pass) {
    if (const auto* const grid = std::get_if<GridPass>(&pass.work)) return held_name(grid->kernel);
    if (const auto* const items = std::get_if<ItemPass>(&pass.work))
        return held_name(items->kernel);
    return std::holds_alternative<FactorPass>(pass.work) ? "Factor" : "Precondition";
}

}  // namespace tatter::solve
