// A `.paper` file as plain data. Lengths are in the file's unit, shape::page_unit.
#pragma once

#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "scene/cloth_dials.hpp"
#include "scene/scene.hpp"
#include "scene/state_table.hpp"

namespace tatter {

struct PaperMeta {
    std::string name = "untitled";
    std::optional<std::string> author;
    std::string version = "0";  // the author's, not the format's
    std::vector<std::string> tags;
};

struct PaperSheet {
    double width = 1;
    double height = 1.4;
    double thickness = 0.2;       // mm
    std::optional<int> segments;  // without it, what the shape needs
    double corner_radius = 0;
};

struct PaperCamera {
    CameraSpec view = {std::nullopt, std::nullopt, {0, 1, 0}, 30};
};

struct PaperFile {
    PaperMeta meta;
    PaperSheet sheet;
    Stock stock = Stock::printer;
    Content content;
    shape::ShapeSpec shape;  // with `idle` unless there is a simulation
    FinishSpec surface;
    std::optional<std::variant<ClothDials, StripSpec>> simulation;
    Staging scene;
    std::optional<StateTable> states;

    // Tatter's own keys, which Paperlab ignores.
    std::optional<int> format_version;
    std::optional<PaperCamera> camera;
    std::optional<bool> play;
    std::optional<double> time_scale;
    std::optional<QualitySpec> quality;
    std::shared_ptr<const Keyframes> keyframes;
    std::shared_ptr<const PointerScript> pointers;

    std::shared_ptr<const Extensions> extensions;  // as in Scene

    const StripSpec* strip() const {
        return simulation ? std::get_if<StripSpec>(&*simulation) : nullptr;
    }
};

// From units of shape::page_unit.
CameraSpec in_metres(CameraSpec camera);

// One sheet, for a clip that suits it. `folder` is where the file's paths start from.
Scene paper_scene(const PaperFile& paper, const std::string& folder,
                  std::vector<schema::Warning>& warnings);

}  // namespace tatter
