#include "paint/bill.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <ctime>

#include "math/hash.hpp"
#include "scene/input_error.hpp"
#include "scene/wording.hpp"

namespace tatter::paint {
namespace {

// 1.005 is stored a little short of itself, and must still round as the half that was written.
double rounded(double cents) {
    return std::round(cents * (1 + 1e-15));
}

std::string money_text(double cents) {
    std::array<char, 320> buffer{};  // room for any double
    char* const start = buffer.data();
    const double amount = cents == 0 ? 0 : cents / 100;  // never "-0.00"
    return {start,
            std::to_chars(start, start + buffer.size(), amount, std::chars_format::fixed, 2).ptr};
}

std::string last_six_digits(std::uint64_t number) {
    return std::to_string(1'000'000 + (number % 1'000'000)).substr(1);
}

std::string time_of_painting() {
    std::time_t now = std::time(nullptr);
    std::tm parts{};
    const char* variable = std::getenv("SOURCE_DATE_EPOCH");
    if (const std::string_view fixed = variable == nullptr ? "" : variable; fixed.empty()) {
        localtime_r(&now, &parts);
    } else {
        const char* last = variable + fixed.size();
        const auto [end, error] = std::from_chars(variable, last, now);
        if (error != std::errc() || end != last || gmtime_r(&now, &parts) == nullptr) {
            throw InputError(
                "SOURCE_DATE_EPOCH must be a whole number of seconds since 1970, not \"" +
                excerpt(fixed) + "\"");
        }
    }
    std::array<char, 40> text{};
    return {text.data(), std::strftime(text.data(), text.size(), "%Y-%m-%d %H:%M", &parts)};
}

}  // namespace

Bill make_bill(const ReceiptContent& receipt) {
    Bill bill;
    double subtotal = 0;  // whole cents, which a double holds exactly
    for (const ReceiptItem& item : receipt.items) {
        const double cents = rounded(100 * item.price);
        bill.prices.push_back(money_text(cents));
        subtotal += cents;
    }
    const double tax = rounded(subtotal * receipt.tax_rate);
    bill.subtotal = money_text(subtotal);
    bill.tax_rate = number_text(100 * receipt.tax_rate) + "%";
    bill.tax = money_text(tax);
    bill.total = money_text(subtotal + tax);
    bill.time = receipt.timestamp ? *receipt.timestamp : time_of_painting();

    const std::string sale = receipt.store + '\n' + bill.time;
    const double cents =
        std::isfinite(subtotal + tax) ? std::fmod(std::abs(subtotal + tax), 1e6) : 0;
    bill.number = last_six_digits(Hash().add(std::vector(sale.begin(), sale.end())).value()) +
                  last_six_digits(static_cast<std::uint64_t>(cents));
    return bill;
}

}  // namespace tatter::paint
