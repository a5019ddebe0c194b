// The figures of a receipt, as they are printed.
#pragma once

#include <string>
#include <vector>

#include "scene/content.hpp"

namespace tatter::paint {

struct Bill {
    std::vector<std::string> prices;
    std::string subtotal;
    std::string tax_rate;  // "8.25%"
    std::string tax;
    std::string total;
    std::string time;
    std::string number;  // twelve digits: six from the store and the time, and six of the total
};

// Prices, and then the tax, are rounded to hundredths with halves away from zero, so that the
// printed figures add up. Without a timestamp the time is SOURCE_DATE_EPOCH in UTC, or else now.
Bill make_bill(const ReceiptContent& receipt);

}  // namespace tatter::paint
