#include "paint/type/installed_fonts.hpp"

#include <fontconfig/fontconfig.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "scene/wording.hpp"

namespace tatter::paint {
namespace {

// Only the folders. The machine's own configuration may be for another version of fontconfig, which
// then prints warnings, and its substitutions would hide that a family is absent.
constexpr const char* usual_folders = R"(<fontconfig>
  <dir>/usr/share/fonts</dir>
  <dir>/usr/local/share/fonts</dir>
  <dir prefix="xdg">fonts</dir>
  <dir>~/.fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <cachedir>/var/cache/fontconfig</cachedir>
</fontconfig>)";

const FcChar8* fc_text(const char* text) {
    return reinterpret_cast<const FcChar8*>(text);
}

std::vector<std::string> strings_of(FcStrList* list) {
    std::vector<std::string> strings;
    while (const FcChar8* text = FcStrListNext(list)) {
        strings.emplace_back(reinterpret_cast<const char*>(text));
    }
    FcStrListDone(list);
    return strings;
}

bool can_write_in(const std::string& folder) {
    std::error_code ignored;
    std::filesystem::create_directories(folder, ignored);
    return access(folder.c_str(), W_OK) == 0;
}

template <class Wanted>
std::vector<FontFile> files_where(FcConfig* config, const Wanted& wanted) {
    std::set<FontFile> files;
    for (const FcSetName name : {FcSetSystem, FcSetApplication}) {
        const FcFontSet* set = FcConfigGetFonts(config, name);
        for (int i = 0; set != nullptr && i < set->nfont; ++i) {
            FcChar8* path = nullptr;
            int index = 0;
            FcPatternGetInteger(set->fonts[i], FC_INDEX, 0, &index);
            if (wanted(set->fonts[i]) &&
                FcPatternGetString(set->fonts[i], FC_FILE, 0, &path) == FcResultMatch) {
                // The high bits number the named weights of a variable font.
                files.insert({reinterpret_cast<const char*>(path), index & 0xffffU});
            }
        }
    }
    return {files.begin(), files.end()};
}

}  // namespace

std::vector<std::string> font_files_in(const std::filesystem::path& folder) {
    namespace fs = std::filesystem;
    std::vector<std::string> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(
             folder, fs::directory_options::skip_permission_denied, error);
         !error && entry != fs::recursive_directory_iterator(); entry.increment(error)) {
        const std::string kind = lower_case(entry->path().extension().string());
        if (std::error_code ignored; (kind == ".ttf" || kind == ".otf" || kind == ".ttc") &&
                                     entry->is_regular_file(ignored)) {
            files.push_back(entry->path());
        }
    }
    std::ranges::sort(files);
    return files;
}

InstalledFonts::InstalledFonts() : config_(FcConfigCreate(), FcConfigDestroy) {
    FcConfig* config = config_.get();
    if (const char* chosen = std::getenv("FONTCONFIG_FILE"); chosen != nullptr && *chosen != 0) {
        FcConfigParseAndLoad(config, fc_text(chosen), FcFalse);
    } else {
        FcConfigParseAndLoadFromMemory(config, fc_text(usual_folders), FcFalse);
    }
    if (std::ranges::any_of(strings_of(FcConfigGetCacheDirs(config)), can_write_in)) {
        FcConfigBuildFonts(config);
        return;
    }
    // With nowhere to cache a folder fontconfig complains, but it never caches single files.
    for (const std::string& folder : strings_of(FcConfigGetFontDirs(config))) {
        for (const std::string& file : font_files_in(folder)) {
            FcConfigAppFontAddFile(config, fc_text(file.c_str()));
        }
    }
}

std::vector<FontFile> InstalledFonts::of_family(const std::string& name) const {
    return files_where(config_.get(), [&](const FcPattern* font) {
        FcChar8* family = nullptr;
        for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &family) == FcResultMatch; ++i) {
            if (FcStrCmpIgnoreCase(family, fc_text(name.c_str())) == 0) {
                return true;
            }
        }
        return false;
    });
}

std::vector<FontFile> InstalledFonts::covering(std::u32string_view characters) const {
    return files_where(config_.get(), [&](const FcPattern* font) {
        FcCharSet* covered = nullptr;
        return FcPatternGetCharSet(font, FC_CHARSET, 0, &covered) == FcResultMatch &&
               std::ranges::all_of(characters, [&](char32_t character) {
                   return FcCharSetHasChar(covered, character) != FcFalse;
               });
    });
}

}  // namespace tatter::paint
