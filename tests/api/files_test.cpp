// Every format as people save it, by its name and as text.
#include <gtest/gtest.h>

#include <tatter/tatter.hpp>

#include "support/messages.hpp"
#include "support/saved_files.hpp"
#include "support/scratch.hpp"

namespace tatter::test {
namespace {

class SavedFiles : public testing::Test {
protected:
    // The scene, or else the error.
    std::string checked(const std::string& name, const std::string* bytes = nullptr) const {
        tt_source source = tt_source_default();
        source.name = name.c_str();
        if (bytes != nullptr) {
            source.text = bytes->data();
            source.text_size = bytes->size();
        }
        const char* json = nullptr;
        const tt_status status = tt_check(context.get(), &source, TT_WITH_DEFAULTS, &json);
        return status == TT_OK ? json : tt_error(context.get());
    }

    // Without the line on which a draft's scene names its file.
    std::string from_disk(const SavedFile& file) const {
        std::string json = checked(folder.write(file.name, file.bytes));
        if (const auto at = json.find("\"draft\""); at != std::string::npos)
            json.erase(at, json.find('"', json.find('\n', at)) - at);
        return json;
    }

    Context context;
    Scratch folder;
};

TEST_F(SavedFiles, ReadLikeCleanOnesFromTheDiskOrAsText) {
    for (const SavedFile& clean : clean_files()) {
        const std::string expected = from_disk(clean);
        EXPECT_TRUE(mentions(expected, {clean.name == "a.wif" ? "0.003175" : "0.125"}));
        for (const SavedFile& file : savings_of(clean)) {
            EXPECT_EQ(from_disk(file), expected) << file.bytes;
            EXPECT_EQ(checked(file.name, &file.bytes), expected) << file.bytes;
        }
    }
}

TEST_F(SavedFiles, WhatIsAmbiguousGetsItsCauseAndItsPlace) {
    for (const auto& [name, text] : clean_files()) {
        const auto refusal = [&](const char* number) {
            const std::string changed = with_each(text, "0.125", number);
            return checked(name, &changed);
        };
        const char* const place = name == "a.wif"      ? "line 11"
                                  : name == "a.tatter" ? "sheets.0.size"
                                                       : "sheet.width";
        EXPECT_TRUE(mentions(refusal("\"0.125\""), {name, place, "quotes"}));
        if (name == "a.wif") {
            EXPECT_TRUE(mentions(refusal("3"), {place, "76.2 mm", "Units"}));
            continue;
        }
        EXPECT_TRUE(mentions(refusal("0,125"), {name, "a point, not a comma"}));
        EXPECT_TRUE(mentions(refusal("0,05"), {"line 2", "a point, not a comma"}));
        EXPECT_TRUE(mentions(refusal("\"0,125\""), {place, "quotes", "a point, not a comma"}));
        EXPECT_TRUE(mentions(refusal("1250"), {place, "not millimetres"}));
        const std::string twice = R"({"camera": {}, "camera": {}, )" + text.substr(1);
        EXPECT_TRUE(mentions(checked(name, &twice), {"camera: this key is given twice"}));
    }
}

}  // namespace
}  // namespace tatter::test
