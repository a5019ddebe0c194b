#include "render/subject.hpp"

#include "sheet/field_view.hpp"

namespace tatter::render {
namespace {

// Shares of the subject's radius.
constexpr float hover = 0.012f;
constexpr float least_clearance = 0.005f;

struct Facing {
    Vec3f sum;
    float area = 0;

    void add(const Vec3f& normal) {
        sum += normal;
        area += length(normal);
    }

    void operator()(const Surface* cloth) {
        for (int y = 0; y + 1 < cloth->grid[1]; ++y) {
            for (int x = 0; x + 1 < cloth->grid[0]; ++x) {
                const SurfaceNode& node = cloth->node(x, y);
                if (node.intact_cell && node.attachment != Attachment::retired) {
                    add(cross(cloth->node(x + 1, y).position - node.position,
                              cloth->node(x, y + 1).position - node.position));
                }
            }
        }
    }

    void operator()(const PaperSurface* paper) {
        for (const auto& [a, b, c] : paper->triangles) {
            const Vec3f& corner = paper->vertices[a].position;
            add(cross(paper->vertices[b].position - corner, paper->vertices[c].position - corner) *
                0.5f);
        }
    }
};

}  // namespace

void Subject::include(const Snapshot& snapshot, const Props& props) {
    for (const SheetView& sheet : snapshot.sheets)
        std::visit([&](const auto* surface) { add(*surface); }, sheet);
    if (const FieldView* const field = snapshot.field) {
        for (const Vec3f& point : field->extent) add(point);
        if (field->floor && snapshot.sheets.empty()) floor_ = min(*field->floor, low_.y);
        if (!front_) front_ = field->front;
    }
    for (const Prop& prop : props.all()) {
        for (const PropMesh::Vertex& vertex : prop.mesh.vertices)
            add(prop.center + vertex.position);
    }
    if (const ColliderSpec* const ground = props.ground())
        floor_ = static_cast<float>(ground->point[1]);
}

void Subject::include_strays(const Snapshot& snapshot) {
    if (snapshot.field == nullptr) return;
    for (const Vec3f& point : snapshot.field->strays) add(point);
}

void Subject::include_floor(float reach) {
    const Vec3f middle = center();
    for (const float across : {-reach, reach}) {
        add(Vec3f{middle.x + across, floor_.value_or(low_.y), middle.z});
        add(Vec3f{middle.x, floor_.value_or(low_.y), middle.z + across});
    }
}

Vec3f facing_of(const Snapshot& snapshot) {
    Facing facing;
    for (const SheetView& sheet : snapshot.sheets) std::visit(facing, sheet);
    return length(facing.sum) > 0.1f * facing.area ? normalized(facing.sum) : Vec3f{0, 0, 1};
}

float Subject::floor() const {
    return floor_ ? *floor_ - (least_clearance * radius()) : low_.y - (hover * radius());
}

void Subject::add(const Vec3f& point) {
    low_ = points_.empty() ? point : min(low_, point);
    high_ = points_.empty() ? point : max(high_, point);
    points_.push_back(point);
}

// A sheet that is all falling counts whole.
void Subject::add(const Surface& cloth) {
    const std::size_t before = points_.size();
    if (before == 0) points_.reserve(cloth.nodes.size());
    for (const Attachment wanted : {Attachment::held, Attachment::detached}) {
        for (const SurfaceNode& node : cloth.nodes) {
            if (node.attachment == wanted) add(node.position);
        }
        if (points_.size() > before) break;
    }
}

void Subject::add(const PaperSurface& paper) {
    std::vector<bool> held(paper.vertices.size(), paper.first_scrap.value_or(0) == 0);
    for (std::size_t i = 0; i < paper.first_scrap.value_or(0); ++i) {
        for (const std::uint32_t corner : paper.triangles[i]) held[corner] = true;
    }
    for (std::size_t i = 0; i < held.size(); ++i) {
        if (held[i]) add(paper.vertices[i].position);
    }
    if (paper.floor) floor_ = min(floor_.value_or(*paper.floor), *paper.floor);
}

}  // namespace tatter::render
