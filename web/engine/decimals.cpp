// Floating-point <charconv> by way of the C library, whose locale is always "C" here. libc++ has no
// from_chars, and its to_chars would bring 100 KB of tables that do not compress.
#include <cerrno>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <string>

namespace {

template <class Real>
std::to_chars_result shortest(char* first, char* last, Real value) {
    for (int digits = 1;; ++digits) {
        const auto result =
            std::to_chars(first, last, double{value}, std::chars_format::general, digits);
        if (result.ec != std::errc() || digits == std::numeric_limits<Real>::max_digits10)
            return result;
        // %g would write 100 as 1e+02.
        const bool clumsy = std::abs(value) < 1e6 &&
                            std::string_view(first, result.ptr).find('+') != std::string_view::npos;
        if (!clumsy && static_cast<Real>(std::strtod(first, nullptr)) == value) return result;
    }
}

}  // namespace

std::to_chars_result std::to_chars(char* first, char* last, double value, chars_format format,
                                   int precision) {
    const char* pattern = format == chars_format::fixed        ? "%.*f"
                          : format == chars_format::scientific ? "%.*e"
                                                               : "%.*g";
    const int length = std::snprintf(first, last - first, pattern, precision, value);
    if (length >= last - first) return {last, errc::value_too_large};
    return {first + length, errc()};
}

std::to_chars_result std::to_chars(char* first, char* last, double value) {
    return shortest(first, last, value);
}

std::to_chars_result std::to_chars(char* first, char* last, float value) {
    return shortest(first, last, value);
}

std::from_chars_result std::from_chars(const char* first, const char* last, double& value) {
    // strtod also takes blanks, a plus sign and hexadecimal, and needs a zero at the end.
    const string_view whole(first, last);
    const string text(whole.substr(0, whole.find_first_of("xX \t\r\n")));
    char* end = nullptr;
    errno = 0;
    const double read = strtod(text.c_str(), &end);
    if (end == text.c_str() || text.starts_with('+')) return {first, errc::invalid_argument};
    const char* rest = first + (end - text.c_str());
    if (errno == ERANGE) return {rest, errc::result_out_of_range};
    value = read;
    return {rest, errc()};
}
