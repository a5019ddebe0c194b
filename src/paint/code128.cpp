#include "paint/code128.hpp"

#include <array>
#include <string>

namespace tatter::paint {
namespace {

// For each symbol's value, the widths of its bars and spaces in turn.
constexpr std::array<int, 107> patterns = {
    212222, 222122, 222221, 121223, 121322, 131222, 122213, 122312, 132212, 221213, 221312,  231212,
    112232, 122132, 122231, 113222, 123122, 123221, 223211, 221132, 221231, 213212, 223112,  312131,
    311222, 321122, 321221, 312212, 322112, 322211, 212123, 212321, 232121, 111323, 131123,  131321,
    112313, 132113, 132311, 211313, 231113, 231311, 112133, 112331, 132131, 113123, 113321,  133121,
    313121, 211331, 231131, 213113, 213311, 213131, 311123, 311321, 331121, 312113, 312311,  332111,
    314111, 221411, 431111, 111224, 111422, 121124, 121421, 141122, 141221, 112214, 112412,  122114,
    122411, 142112, 142211, 241211, 221114, 413111, 241112, 134111, 111242, 121142, 121241,  114212,
    124112, 124211, 411212, 421112, 421211, 212141, 214121, 412121, 111143, 111341, 131141,  114113,
    114311, 411113, 411311, 113141, 114131, 311141, 411131, 211412, 211214, 211232, 2331112,
};
constexpr int start_c = 105;
constexpr int stop = 106;
constexpr int quiet_zone = 10;

}  // namespace

std::vector<bool> code128(std::string_view digits) {
    std::vector<bool> modules(quiet_zone, false);
    const auto append = [&](int value) {
        bool dark = true;
        for (const char width : std::to_string(patterns.at(value))) {
            modules.insert(modules.end(), width - '0', dark);
            dark = !dark;
        }
    };
    append(start_c);
    int check = start_c;
    for (int place = 1; digits.size() >= 2; ++place, digits.remove_prefix(2)) {
        const int value = (10 * (digits[0] - '0')) + (digits[1] - '0');
        append(value);
        check = (check + (place * value)) % 103;
    }
    append(check % 103);
    append(stop);
    modules.insert(modules.end(), quiet_zone, false);
    return modules;
}

}  // namespace tatter::paint
