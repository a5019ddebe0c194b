// The JSON and the binary chunk of a .glb file, as they are gathered.
#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "math/vec.hpp"

namespace tatter::gltf {

// A value, already as text. Strings are our own names, and are not escaped.
struct Json {
    std::string text;  // empty for a key or a list that is left out

    // NOLINTBEGIN(google-explicit-constructor)
    Json() = default;
    Json(bool flag) : text(flag ? "true" : "false") {}
    Json(int number) : text(std::to_string(number)) {}
    Json(std::size_t number) : text(std::to_string(number)) {}
    Json(float number);
    Json(const char* name) : text(std::string("\"") + name + "\"") {}
    Json(const Vec3f& vector);
    // NOLINTEND(google-explicit-constructor)
};

Json object(std::initializer_list<std::pair<const char*, Json>> members);
Json list(const std::vector<Json>& items);

enum class List : std::uint8_t {
    accessors,
    views,
    cameras,
    images,
    materials,
    meshes,
    nodes,
    textures,
    channels,
    curves,
    extensions,
};

enum class Component : std::uint16_t { i8 = 5120, i16 = 5122, u16 = 5123, u32 = 5125, f32 = 5126 };
enum class Use : std::uint16_t { other = 0, vertices = 34962, indices = 34963 };

class Container {
public:
    // Each of these returns the index of what it adds.
    int add(List to, Json item);
    int add_view(std::span<const std::byte> bytes, Use use = Use::other);
    // An accessor of this many floats to an element, with their bounds.
    int add_floats(std::span<const float> floats, int width, Use use = Use::other);
    // A view of indices, of the component that `index_type` gives.
    int add_indices(std::span<const std::uint32_t> indices, std::size_t vertices, Use use);
    static Component index_type(std::size_t vertices) {
        return vertices < 0xffff ? Component::u16 : Component::u32;
    }

    void animate(int node, const char* path, int times, int values, bool stepped = false);
    void use_extension(const char* name);
    void quantize();

    // Every node is at the root of the one scene, and every channel in the one animation.
    std::string finish() &&;

private:
    std::vector<Json>& items(List of) { return lists_[static_cast<std::size_t>(of)]; }

    std::array<std::vector<Json>, 11> lists_;
    std::string binary_;
    bool quantized_ = false;
};

}  // namespace tatter::gltf
