#include <zbar.h>

#include <cstdlib>

#include "paint/bill.hpp"
#include "paint/code128.hpp"
#include "paint/pictures.hpp"
#include "scene/input_error.hpp"
#include "support/dice.hpp"
#include "support/messages.hpp"

namespace tatter::test {
namespace {

// The Code 128 barcodes that zbar finds.
std::string scanned(const Bitmap& bitmap) {
    std::vector<std::uint8_t> grey(bitmap.pixels.size() / 4);
    for (std::size_t i = 0; i < grey.size(); ++i) {
        grey[i] = bitmap.pixels[(4 * i) + 1];
    }
    zbar::Image image(bitmap.width, bitmap.height, "Y800", grey.data(), grey.size());
    zbar::ImageScanner scanner;
    scanner.set_config(zbar::ZBAR_NONE, zbar::ZBAR_CFG_ENABLE, 0);
    scanner.set_config(zbar::ZBAR_CODE128, zbar::ZBAR_CFG_ENABLE, 1);
    scanner.set_config(zbar::ZBAR_NONE, zbar::ZBAR_CFG_X_DENSITY, 0);
    scanner.scan(image);
    std::string found;
    for (auto symbol = image.symbol_begin(); symbol != image.symbol_end(); ++symbol) {
        found += symbol->get_data();
    }
    return found;
}

ReceiptContent receipt_of(const std::vector<ReceiptItem>& items, double tax_rate = 0.08) {
    ReceiptContent receipt;
    receipt.items = items;
    receipt.tax_rate = tax_rate;
    receipt.timestamp = "noon";
    return receipt;
}

TEST(Receipt, EverySymbolOfTheBarcodeScans) {
    // With these two prefixes the check symbol takes all of its 103 values.
    for (const std::string prefix : {"12", "57"}) {
        for (int pair = 0; pair < 100; ++pair) {
            const std::string digits = prefix + std::to_string(100 + pair).substr(1) + "90";
            const std::vector<bool> modules = paint::code128(digits);
            ASSERT_EQ(modules.size(), 10 + (5 * 11) + 13 + 10);
            const Bitmap bars = picture(2 * modules.size(), 8,
                                        [&](int x, int) { return modules[x / 2] ? red : white; });
            EXPECT_EQ(scanned(bars), digits);
        }
    }
}

TEST(Receipt, ItFitsAndScansOnSheetsOfAnyProportions) {
    for (const Pair size : {Pair{1, 2.6}, Pair{1, 1}, Pair{3, 1}, Pair{0.6, 14}}) {
        for (const std::size_t count : {0, 18}) {
            const ReceiptContent receipt =
                receipt_of({count, {"Hand made mulberry paper, A2", 1250}});
            Scene scene = scene_with(receipt, size);
            scene.sheets[0].material.stock = Stock::thermal;
            const Painted painted(scene);
            const Bitmap& face = painted.front();
            const Ink ink = ink_of(face);
            EXPECT_EQ(painted.warnings, "");
            EXPECT_EQ(scanned(face), paint::make_bill(receipt).number);
            EXPECT_GT(ink.left, 0.06 * face.width);
            EXPECT_NEAR(ink.left + ink.right, face.width, 0.01 * face.width);
            EXPECT_LT(ink.bottom, face.height - 5);
        }
    }
}

TEST(Receipt, TooManyItemsAreCutButStillCharged) {
    const Painted painted(scene_with(receipt_of({2000, {"Pin", 0.25}}, 0), {1, 2.6}));
    EXPECT_TRUE(mentions(painted.warnings, {"does not all fit"}));
    EXPECT_TRUE(scanned(painted.front()).ends_with("050000"));
}

TEST(Receipt, TheBarcodeCanBeLeftOut) {
    ReceiptContent receipt;
    receipt.barcode = false;
    EXPECT_EQ(scanned(Painted(scene_with(receipt)).front()), "");
}

TEST(Receipt, HalvesRoundAwayFromZero) {
    const paint::Bill bill = paint::make_bill(
        receipt_of({{"", 1.005}, {"", -2.675}, {"", -0.001}, {"", 11.67}}, 0.0825));
    EXPECT_EQ(bill.prices, (std::vector<std::string>{"1.01", "-2.68", "0.00", "11.67"}));
    EXPECT_EQ(bill.subtotal, "10.00");
    EXPECT_EQ(bill.tax_rate, "8.25%");
    EXPECT_EQ(bill.tax, "0.83");
    EXPECT_EQ(bill.total, "10.83");
}

TEST(Receipt, TaxAgreesWithWholeNumberArithmetic) {
    Dice dice(1);
    for (int trial = 0; trial < 20'000; ++trial) {
        const auto cents = 10 * static_cast<std::int64_t>(dice.between(0, 1e5));
        const auto per_mille = 5 * static_cast<std::int64_t>(dice.between(0, 60));
        const std::int64_t total = cents + (((cents * per_mille) + 500) / 1000);
        ASSERT_EQ(
            paint::make_bill(receipt_of({{"", cents / 100.0}}, per_mille / 1000.0)).total,
            std::to_string(total / 100) + "." + std::to_string(100 + (total % 100)).substr(1));
    }
}

TEST(Receipt, WithoutATimestampTheTimeIsSourceDateEpoch) {
    setenv("SOURCE_DATE_EPOCH", "1000000000", 1);
    EXPECT_EQ(paint::make_bill({}).time, "2001-09-09 01:46");
    setenv("SOURCE_DATE_EPOCH", "yesterday", 1);
    EXPECT_TRUE(mentions(message_of<InputError>([] { paint::make_bill({}); }),
                         {"SOURCE_DATE_EPOCH", "yesterday"}));
    unsetenv("SOURCE_DATE_EPOCH");
    EXPECT_GT(paint::make_bill({}).time, "2020");
}

}  // namespace
}  // namespace tatter::test
