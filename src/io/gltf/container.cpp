#include "io/gltf/container.hpp"

#include <algorithm>
#include <bit>
#include <cstdio>

namespace tatter::gltf {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr const char* quantization = "KHR_mesh_quantization";

void pad(std::string& bytes, char with) {
    bytes.append((4 - (bytes.size() % 4)) % 4, with);
}

void add_word(std::string& bytes, std::size_t word) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

Json enclosed(char open, const std::string& items, char close) {
    Json json;
    if (!items.empty()) json.text = open + items.substr(1) + close;
    return json;
}

}  // namespace

Json::Json(float number) : text(24, '\0') {
    text.resize(std::snprintf(text.data(), text.size(), "%.9g", number));
    std::ranges::replace(text, ',', '.');  // whatever the host's locale
}

Json::Json(const Vec3f& vector) : Json(list({vector.x, vector.y, vector.z})) {}

Json object(std::initializer_list<std::pair<const char*, Json>> members) {
    std::string text;
    for (const auto& [key, value] : members) {
        if (!value.text.empty()) text.append(",\"").append(key).append("\":").append(value.text);
    }
    return enclosed('{', text, '}');
}

Json list(const std::vector<Json>& items) {
    std::string text;
    for (const Json& item : items) text.append(",").append(item.text);
    return enclosed('[', text, ']');
}

int Container::add(List to, Json item) {
    items(to).push_back(std::move(item));
    return static_cast<int>(items(to).size()) - 1;
}

int Container::add_view(std::span<const std::byte> bytes, Use use) {
    const std::size_t offset = binary_.size();
    binary_.append(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    pad(binary_, '\0');
    return add(List::views,
               object({{"buffer", 0},
                       {"byteOffset", offset},
                       {"byteLength", bytes.size()},
                       {"target", use == Use::other ? Json() : static_cast<int>(use)}}));
}

int Container::add_floats(std::span<const float> floats, int width, Use use) {
    std::vector<Json> lows;
    std::vector<Json> highs;
    for (int part = 0; part < width; ++part) {
        float low = floats[part];
        float high = low;
        for (std::size_t i = part; i < floats.size(); i += width) {
            low = min(low, floats[i]);
            high = max(high, floats[i]);
        }
        lows.emplace_back(low);
        highs.emplace_back(high);
    }
    constexpr std::array types = {"SCALAR", "VEC2", "VEC3", "VEC4"};
    return add(List::accessors, object({{"bufferView", add_view(std::as_bytes(floats), use)},
                                        {"componentType", static_cast<int>(Component::f32)},
                                        {"count", floats.size() / width},
                                        {"type", types[width - 1]},
                                        {"min", list(lows)},
                                        {"max", list(highs)}}));
}

int Container::add_indices(std::span<const std::uint32_t> indices, std::size_t vertices, Use use) {
    if (index_type(vertices) == Component::u32) return add_view(std::as_bytes(indices), use);
    const std::vector<std::uint16_t> narrow(indices.begin(), indices.end());
    return add_view(std::as_bytes(std::span(narrow)), use);
}

void Container::animate(int node, const char* path, int times, int values, bool stepped) {
    const int curve = add(List::curves, object({{"input", times},
                                                {"output", values},
                                                {"interpolation", stepped ? "STEP" : "LINEAR"}}));
    add(List::channels,
        object({{"sampler", curve}, {"target", object({{"node", node}, {"path", path}})}}));
}

void Container::use_extension(const char* name) {
    const Json entry = name;
    if (std::ranges::count(items(List::extensions), entry.text, &Json::text) == 0)
        add(List::extensions, entry);
}

void Container::quantize() {
    quantized_ = true;
    use_extension(quantization);
}

std::string Container::finish() && {
    const auto all = [&](List of) { return list(items(of)); };
    std::vector<Json> roots;
    while (roots.size() < items(List::nodes).size()) roots.emplace_back(roots.size());
    const Json animation = object(
        {{"name", "clip"}, {"channels", all(List::channels)}, {"samplers", all(List::curves)}});
    // Both are trilinear. The first clamps, and the second repeats.
    const auto sampler = [](int wrap) {
        return object({{"magFilter", 9729}, {"minFilter", 9987}, {"wrapS", wrap}, {"wrapT", wrap}});
    };
    std::string json =
        object({{"asset", object({{"version", "2.0"}, {"generator", "Tatter"}})},
                {"extensionsUsed", all(List::extensions)},
                {"extensionsRequired", quantized_ ? list({quantization}) : Json()},
                {"scene", 0},
                {"scenes", list({object({{"nodes", list(roots)}})})},
                {"nodes", all(List::nodes)},
                {"cameras", all(List::cameras)},
                {"meshes", all(List::meshes)},
                {"materials", all(List::materials)},
                {"textures", all(List::textures)},
                {"images", all(List::images)},
                {"samplers", list({sampler(33071), sampler(10497)})},
                {"animations", items(List::channels).empty() ? Json() : list({animation})},
                {"accessors", all(List::accessors)},
                {"bufferViews", all(List::views)},
                {"buffers", list({object({{"byteLength", max<std::size_t>(binary_.size(), 4)}})})}})
            .text;
    pad(json, ' ');
    if (binary_.empty()) binary_.resize(4);

    std::string head = "glTF";
    add_word(head, 2);
    add_word(head, 12 + 8 + json.size() + 8 + binary_.size());
    add_word(head, json.size());
    head.append("JSON").append(json);
    add_word(head, binary_.size());
    head.append("BIN", 4);
    return std::move(binary_.insert(0, head));
}

}  // namespace tatter::gltf
