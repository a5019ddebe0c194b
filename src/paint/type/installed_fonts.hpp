// The machine's own fonts, found with fontconfig.
#pragma once

#include <compare>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

struct _FcConfig;

namespace tatter::paint {

struct FontFile {
    std::string path;
    unsigned index = 0;  // within a collection

    auto operator<=>(const FontFile&) const = default;
};

// The TrueType and OpenType files in and below a folder, in order; none if it cannot be read.
std::vector<std::string> font_files_in(const std::filesystem::path& folder);

class InstalledFonts {
public:
    // From the usual folders, or from the configuration that FONTCONFIG_FILE names.
    InstalledFonts();

    // Each is in order of path.
    std::vector<FontFile> of_family(const std::string& name) const;
    std::vector<FontFile> covering(std::u32string_view characters) const;

private:
    std::unique_ptr<_FcConfig, void (*)(_FcConfig*)> config_;
};

}  // namespace tatter::paint
