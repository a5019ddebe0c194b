// The page in place of the desktop's files, fonts and image libraries.
#include "page.hpp"

#include "paint/images/read_image.hpp"
#include "paint/library_toolkit.hpp"
#include "scene/encoding.hpp"
#include "scene/files.hpp"
#include "scene/input_error.hpp"

namespace tatter {
namespace {

template <class Container>
Container taken(int bytes) {
    if (bytes < 0) throw InputError(taken<std::string>(-bytes));
    Container answer(bytes / sizeof(typename Container::value_type), {});
    page_take(answer.data());
    return answer;
}

}  // namespace

std::string read_file(const std::string& path, std::size_t /*limit*/) {
    return taken<std::string>(page_file(path.c_str()));
}

bool file_exists(const std::string& /*path*/) {
    return false;
}

bool is_folder(const std::string& /*path*/) {
    return false;
}

std::vector<std::string> files_in(const std::string& /*folder*/) {
    return {};
}

// The page resolves what is still relative against its own address.
std::string absolute_path(const std::string& name, const std::string& folder) {
    return folder.empty() || name.starts_with('/') ? name : folder + "/" + name;
}

std::string as_utf8(std::string_view bytes) {
    if (!bytes.starts_with("\xff\xfe") && !bytes.starts_with("\xfe\xff")) return std::string(bytes);
    return taken<std::string>(page_narrow(bytes.data(), static_cast<int>(bytes.size())));
}

Bitmap read_image(std::string_view source, const std::string& folder, ImageUse /*use*/) {
    Bitmap bitmap;
    bitmap.pixels = taken<std::vector<std::uint8_t>>(
        page_picture(std::string(source).c_str(), folder.c_str(), &bitmap.width));
    bitmap.height = static_cast<int>(bitmap.pixels.size() / 4 / bitmap.width);
    return bitmap;
}

namespace paint {
namespace {

void set_type(const TextStyle& style, const Writing& writing) {
    page_set_type(style.font.c_str(), style.size, style.weight, style.tracking,
                  writing.right_to_left, writing.language.c_str());
}

class PageToolkit final : public Toolkit {
public:
    explicit PageToolkit(std::string image_folder) : image_folder_(std::move(image_folder)) {}

    std::vector<std::size_t> boundaries(std::string_view text, Boundary kind) override {
        return taken<std::vector<std::size_t>>(
            page_boundaries(std::string(text).c_str(), kind == Boundary::line));
    }
    Writing writing_of(std::string_view text) override {
        const std::string ended(text);
        return {page_is_right_to_left(ended.c_str()),
                taken<std::string>(page_language(ended.c_str()))};
    }
    std::string capitals(std::string_view text) override {
        return taken<std::string>(page_capitals(std::string(text).c_str()));
    }

    double cap_height(const TextStyle& style) override {
        set_type(style, {});
        return page_cap_height();
    }
    double measure(const Line& line, const TextStyle& style) override {
        set_type(style, line.writing);
        return page_measure(line.text.c_str());
    }
    Stencil draw(const Line& line, const TextStyle& style, double left, double baseline, int width,
                 int height) override {
        Stencil stencil = blank_stencil(style, baseline, width, height);
        set_type(style, line.writing);
        page_draw(line.text.c_str(), left, baseline - stencil.top, width,
                  static_cast<int>(stencil.coverage.size()) / width, stencil.coverage.data());
        return stencil;
    }

    Bitmap decode(std::string_view source) override { return read_image(source, image_folder_); }
    // A browser does not tell which font it fell back on.
    std::vector<std::string> take_warnings() override { return {}; }

private:
    std::string image_folder_;
};

}  // namespace

std::string built_font_folder() {
    return "";
}

std::unique_ptr<Toolkit> make_library_toolkit(const std::string& image_folder,
                                              const std::string& /*font_folder*/) {
    return std::make_unique<PageToolkit>(image_folder);
}

}  // namespace paint
}  // namespace tatter
