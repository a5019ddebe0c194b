#include "scene/copies.hpp"

#include <nlohmann/json.hpp>

#include "scene/field_keys.hpp"
#include "scene/input_error.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace tatter {

void Copies::add(std::size_t bytes, std::size_t count, const std::string& path) {
    if (count > 0 && bytes > (limits::copied_bytes - bytes_) / count) {
        throw KeyError(path, "makes copies of more than the limit of " +
                                 std::to_string(limits::copied_bytes >> 30) +
                                 " GiB; name pictures by their files, not in data URIs");
    }
    bytes_ += bytes * count;
}

void Copies::add_states(std::size_t count, const std::string& path) {
    states_ += count;
    if (states_ > limits::states) {
        throw KeyError(
            path, "makes more than the limit of " + count_text(limits::states) + " states in all");
    }
}

std::size_t bytes_in(const Json& json) {
    if (json.is_string()) return sizeof(Json) + json.get_ref<const std::string&>().size();
    std::size_t bytes = sizeof(Json);
    if (json.is_structured()) {
        for (const Json& part : json) bytes += bytes_in(part);
    }
    return bytes;
}

std::size_t bytes_of_back(const Content& content) {
    if (!content.back) return 0;
    const auto* const image = std::get_if<ImageContent>(&content.back->subject);
    return image != nullptr ? image->src.size() : face_describer()(*content.back).size();
}

std::shared_ptr<const Content> with_subject(const Content& content, Subject subject) {
    return std::make_shared<const Content>(
        Content{{std::move(subject), content.front.wash}, content.back});
}

}  // namespace tatter
