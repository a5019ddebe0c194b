#include "io/gltf/materials.hpp"

#include <algorithm>

#include "io/gltf/png.hpp"
#include "math/hash.hpp"

namespace tatter::gltf {

int Materials::texture(const Bitmap& bitmap, bool repeats) {
    const std::uint64_t hash = Hash().add(bitmap.pixels).add(bitmap.width).add(repeats).value();
    if (const auto known = std::ranges::find(hashes_, hash); known != hashes_.end())
        return static_cast<int>(known - hashes_.begin());
    hashes_.push_back(hash);
    const std::string png = texture_png(bitmap);
    const int view = file_.add_view(std::as_bytes(std::span(png)));
    const int image =
        file_.add(List::images, object({{"bufferView", view}, {"mimeType", "image/png"}}));
    return file_.add(List::textures, object({{"source", image}, {"sampler", repeats ? 1 : 0}}));
}

MaterialPair Materials::add(const std::string& name, const maps::Sheet& sheet, bool woven) {
    constexpr const char* transform = "KHR_texture_transform";
    constexpr const char* specular = "KHR_materials_specular";
    constexpr float cotton_specular = 0.15f;  // a dielectric's full 4% would turn indigo grey
    constexpr std::array modes = {"OPAQUE", "MASK", "BLEND"};  // in the order of Cover
    MaterialPair pair = {};
    for (int side = 0; side < 2; ++side) {
        const maps::Face& face = sheet.faces[side];
        Json tiling;
        Json dulling;
        if (woven) {
            file_.use_extension(transform);
            file_.use_extension(specular);
            tiling = object({{"offset", list({face.normal_offset[0], face.normal_offset[1]})},
                             {"scale", list({face.normal_scale[0], face.normal_scale[1]})}});
            dulling = object({{"specularFactor", cotton_specular}});
        }
        const Json surface =
            object({{"baseColorTexture", object({{"index", texture(face.color, false)}})},
                    {"metallicFactor", 0},
                    {"roughnessFactor", face.roughness}});
        const Json normal = object({{"index", texture(face.normal, woven)},
                                    {"extensions", object({{transform, tiling}})}});
        pair[side] = file_.add(List::materials,
                               object({{"name", (name + (side == 0 ? "-front" : "-back")).c_str()},
                                       {"pbrMetallicRoughness", surface},
                                       {"normalTexture", normal},
                                       {"alphaMode", modes[static_cast<int>(sheet.cover)]},
                                       {"extensions", object({{specular, dulling}})}}));
    }
    return pair;
}

MaterialPair Materials::add_plain(const char* name, const Vec3f& color) {
    const Json surface = object({{"baseColorFactor", list({color.x, color.y, color.z, 1})},
                                 {"metallicFactor", 0},
                                 {"roughnessFactor", 0.9f}});
    return {file_.add(
                List::materials,
                object({{"name", name}, {"pbrMetallicRoughness", surface}, {"doubleSided", true}})),
            -1};
}

}  // namespace tatter::gltf
