#include "io/obj.hpp"

#include <array>
#include <charconv>
#include <span>
#include <vector>

#include "field/sheet_mesh.hpp"
#include "sheet/elements.hpp"

namespace tatter {
namespace {

// The bands on the end of a roll narrow to nothing, and a face with no area upsets mesh tools.
std::vector<std::array<std::uint32_t, 3>> faces_of(const PaperSurface& sheet) {
    std::vector<std::array<std::uint32_t, 3>> faces = sheet.triangles;
    std::erase_if(faces, [&](const std::array<std::uint32_t, 3>& face) {
        const auto same = [&](int a, int b) {
            const Vec3f side = sheet.vertices[face[a]].position - sheet.vertices[face[b]].position;
            return dot(side, side) == 0;
        };
        return same(0, 1) || same(1, 2) || same(2, 0);
    });
    return faces;
}

class Writer {
public:
    explicit Writer(const Scene& scene) : scene_(scene) {
        if (scene.file_unit == 1) {
            text_ = "# Tatter; lengths in metres\n";
        } else {
            add_numbers("# Tatter; metres in a unit of length:",
                        {static_cast<float>(scene.file_unit)});
        }
    }

    void add(const PaperSurface& sheet, std::size_t index) {
        add(sheet, scene_.sheets.at(index).size, "sheet" + std::to_string(index));
    }

    void add(const PaperSurface& sheet, const Pair& size, const std::string& name) {
        const std::vector<std::array<std::uint32_t, 3>> faces = faces_of(sheet);
        numbers_.assign(sheet.vertices.size(), 0);
        mark(faces);
        text_ += "o " + name + "\n";
        const int without_normals = vertices_ - normals_;
        for (std::size_t i = 0; i < sheet.vertices.size(); ++i) {
            if (numbers_[i] == 0) {
                continue;
            }
            numbers_[i] = ++vertices_;
            ++normals_;
            const PaperVertex& vertex = sheet.vertices[i];
            const auto share = [&](int axis) {
                return (vertex.at[axis] / static_cast<float>(size[axis])) + 0.5f;
            };
            add_position(vertex.position);
            add_numbers("vt", {share(0), share(1)});
            add_numbers("vn", {vertex.normal.x, vertex.normal.y, vertex.normal.z});
        }
        text_ += "s 1\n";
        for (const std::array<std::uint32_t, 3>& face : faces) {
            text_ += 'f';
            for (const std::uint32_t corner : face) {
                const std::string vertex = std::to_string(numbers_[corner]) + "/";
                text_.append(" ").append(vertex).append(vertex);
                text_ += std::to_string(numbers_[corner] - without_normals);
            }
            text_ += '\n';
        }
    }

    void add(const Surface& sheet, std::size_t index) {
        const Elements elements = elements_of(sheet);
        numbers_.assign(sheet.nodes.size(), 0);
        mark(elements.triangles);
        mark(elements.lines);
        text_ += "o sheet" + std::to_string(index) + "\n";
        add_vertices(sheet);
        text_ += "s 1\n";
        for (const std::array<int, 3>& triangle : elements.triangles) {
            add_element('f', triangle, true);
        }
        // Lines may have texture coordinates too, but several importers stumble on them.
        for (const std::array<int, 2>& line : elements.lines) {
            add_element('l', line, false);
        }
    }

    std::string take() { return std::move(text_); }

private:
    template <class Element>
    void mark(const std::vector<Element>& elements) {
        for (const Element& element : elements) {
            for (const auto node : element) {
                numbers_[node] = -1;
            }
        }
    }

    void add_vertices(const Surface& sheet) {
        const auto [across, up] = sheet.grid;
        const auto share = [](int node, int nodes) {
            return static_cast<float>(node) / static_cast<float>(nodes - 1);
        };
        for (int node = 0; node < across * up; ++node) {
            if (numbers_[node] != 0) {
                numbers_[node] = ++vertices_;
                add_position(sheet.nodes[node].position);
                add_numbers("vt", {share(node % across, across), share(node / across, up)});
            }
        }
    }

    void add_position(const Vec3f& metres) {
        const Vec3f position = vec_cast<float>(vec_cast<double>(metres) / scene_.file_unit);
        add_numbers("v", {position.x, position.y, position.z});
    }

    // The shortest digits that read back exactly, whatever the locale.
    void add_numbers(const char* keyword, std::initializer_list<float> numbers) {
        text_ += keyword;
        for (const float number : numbers) {
            std::array<char, 64> digits{};
            char* const start = digits.data();
            text_ += ' ';
            text_.append(
                start,
                std::to_chars(start, start + digits.size(), number, std::chars_format::fixed).ptr);
        }
        text_ += '\n';
    }

    void add_element(char keyword, std::span<const int> nodes, bool textured) {
        text_ += keyword;
        for (const int node : nodes) {
            const std::string number = std::to_string(numbers_[node]);
            text_.append(" ").append(number).append(textured ? "/" + number : "");
        }
        text_ += '\n';
    }

    const Scene& scene_;
    std::string text_;
    int vertices_ = 0;
    int normals_ = 0;
    std::vector<int> numbers_;  // each node's vertex, counted from 1 over the file; 0 is unused
};

}  // namespace

std::string encode_obj(const Scene& scene, const Snapshot& snapshot) {
    Writer writer(scene);
    for (std::size_t i = 0; i < snapshot.sheets.size(); ++i) {
        std::visit([&](const auto* sheet) { writer.add(*sheet, i); }, snapshot.sheets[i]);
    }
    for (std::size_t i = 0; snapshot.field != nullptr && i < snapshot.field->sheets.size(); ++i) {
        if (const FieldSheetView& sheet = snapshot.field->sheets[i]; sheet.scale > 0) {
            writer.add(surface_of(sheet, segments_to_export(*snapshot.field)), sheet.size,
                       sheet.entry < 0 ? "backing" : "field" + std::to_string(i));
        }
    }
    return writer.take();
}

}  // namespace tatter
