#include "render/renderer.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "math/hash.hpp"
#include "render/cloth/cloth_layer.hpp"
#include "render/display.hpp"
#include "render/field/field_layer.hpp"
#include "render/lighting.hpp"
#include "render/paper/paper_layer.hpp"
#include "render/props/prop_layer.hpp"
#include "render/readback.hpp"
#include "render/stage/hall.hpp"
#include "sheet/field_view.hpp"
#include "stage/view.hpp"

namespace tatter {

using render::Changes;
using render::Layer;
using render::Phase;

namespace {

bool same(const Bitmap& a, const Bitmap& b) {
    return a.width == b.width && a.pixels == b.pixels;
}

void note_repainted(const Artwork& before, const Artwork& after, Changes& changes) {
    changes.artwork = true;
    changes.backdrop = !same(before.backdrop, after.backdrop);
    for (std::size_t i = 0; i < max(before.sheets.size(), after.sheets.size()); ++i) {
        const Faces& was = render::faces_of(before, i);
        const Faces& is = render::faces_of(after, i);
        if (!same(was.front, is.front) || !same(was.back, is.back)) changes.faces.push_back(i);
    }
}

// What is as large as the picture.
struct Targets {
    render::Viewpoint main;
    gpu::Texture sampled;
    gpu::Texture resolved;
};

Targets create_targets(gpu::Device& device, const render::FrameLayouts& layouts,
                       const PictureSpec& picture) {
    const int width = picture.width;
    const int height = picture.height;
    const int most = device.limits().texture_side;
    if (std::min(width, height) < 1 || std::max(width, height) > most) {
        throw gpu::Unsuitable("cannot draw a picture of " + std::to_string(width) + "x" +
                              std::to_string(height) + ": " + device.name() + " allows 1 to " +
                              std::to_string(most) + " pixels each way");
    }
    return {{device, layouts, width, height, render::samples},
            render::create_target(device, "HDR samples", width, height, render::hdr_format,
                                  render::samples),
            render::create_target(device, "HDR picture", width, height)};
}

}  // namespace

class Renderer::State {
public:
    State(std::shared_ptr<gpu::Device> device, const PictureSpec& picture, const Scene& scene,
          Artwork artwork, const Revisions& revisions)
        : device_(std::move(device)),
          picture_(picture),
          revisions_(revisions),
          artwork_(std::move(artwork)),
          props_(scene),
          layouts_(render::create_frame_layouts(*device_)),
          targets_(create_targets(*device_, layouts_, picture)),
          lighting_(*device_, layouts_, scene, artwork_),
          display_(*device_, layouts_) {
        add(render::make_prop_layer(*device_, layouts_, props_, framed_));
        add(render::make_cloth_layer(*device_, layouts_, artwork_));
        add(render::make_field_layer(*device_, layouts_, artwork_));
        add(render::make_paper_layer(*device_, layouts_, artwork_));
        take_up(scene, {.look = true, .cast = true, .artwork = true, .backdrop = true});
    }

    void follow(const Scene& scene, const Revisions& revisions,
                const std::function<Artwork()>& paint) {
        if (revisions == revisions_) return;
        Changes changes;
        changes.cast = revisions.cast != revisions_.cast;
        changes.look = changes.cast || revisions.look != revisions_.look;
        if (revisions.artwork != revisions_.artwork) {
            Artwork painted = paint();
            note_repainted(artwork_, painted, changes);
            artwork_ = std::move(painted);
        }
        if (changes.look) props_ = render::Props(scene);
        if (changes.look || changes.artwork) lighting_.follow(scene, artwork_);
        take_up(scene, changes);
        revisions_ = revisions;
    }

    void resize(const PictureSpec& picture) {
        if (picture == picture_) return;
        targets_ = create_targets(*device_, layouts_, picture);
        picture_ = picture;
        readback_.reset();
        dress_display(false);
    }

    void set_camera(const std::optional<CameraSpec>& camera) {
        host_camera_ = camera;
        eye_.reset();
    }

    void set_overlay(const Bitmap& overlay) { display_.set_overlay(overlay); }

    void include_in_framing(const Snapshot& snapshot) {
        if (facing_) return;
        props_.move_to(snapshot);
        framed_.include(snapshot, props_);
    }

    void widen_framing(const Snapshot& snapshot) {
        if (host_camera_ || setting_.camera.position || snapshot.stage != nullptr) return;
        props_.move_to(snapshot);
        render::Subject now;
        now.include(snapshot, props_);
        for (const Vec3f& point :
             render::past_margins(eye(snapshot), lighting_.rig().has_value(), now)) {
            framed_.add(point);
            eye_.reset();
        }
    }

    void reframe() {
        framed_ = {};
        facing_.reset();
        eye_.reset();
    }

    const render::Viewer& eye(const Snapshot& snapshot) {
        // A field by itself knows all that it will pass through, and the camera follows that.
        if (snapshot.field != nullptr && snapshot.sheets.empty()) {
            const std::uint64_t extent =
                Hash().add(snapshot.field->extent).add(snapshot.field->front).value();
            if (std::exchange(field_extent_, extent) != extent) reframe();
        }
        if (!facing_) {
            include_in_framing(snapshot);
            if (pile_reach_ > 0) framed_.include_floor(pile_reach_);
            facing_ = render::facing_of(snapshot);
        }
        if (!eye_ || snapshot.stage != nullptr) {
            const CameraSpec& own =
                snapshot.stage != nullptr ? snapshot.stage->camera : setting_.camera;
            eye_ = render::camera_viewer(host_camera_.value_or(own), lighting_.rig().has_value(),
                                         picture_.width, picture_.height, framed_, *facing_);
            targets_.main.viewer.set(*eye_);
            display_.place(framed_, *eye_);
        }
        return *eye_;
    }

    bool restless() const {
        const auto& rig = lighting_.rig();
        return std::ranges::any_of(layers_, &Layer::restless) ||
               (rig && rig->pattern == render::Pattern::leaves);
    }

    void encode(gpu::Commands& commands, const gpu::Texture& target, const Snapshot& snapshot,
                View view, render::Alpha alpha) {
        if (shows_hall(snapshot, view)) {
            encode_hall(commands, target, snapshot, alpha);
            return;
        }
        const render::Viewer& viewer = take_in(snapshot, view);
        lighting_.update(snapshot, props_, framed_, viewer, view);

        const render::FrameGroups groups = {targets_.main.group, lighting_.group()};
        if (view == View::final) {
            lighting_.record(commands, groups, layers_);
            for (Layer* const layer : layers_) layer->prepare(commands, groups);
        }
        commands.begin_render(
            {targets_.sampled, targets_.resolved, targets_.main.depth, display_.clear_color(view)});
        commands.bind(render::lighting_group, groups.lighting);
        commands.bind(render::viewer_group, groups.viewer);
        for (const Phase phase : {Phase::opaque, Phase::blended}) {
            for (Layer* const layer : layers_) layer->draw(commands, phase);
        }
        display_.record(commands, groups, view, target, alpha);
    }

    void skip(const Snapshot& snapshot, View view) {
        if (shows_hall(snapshot, view)) return;
        take_in(snapshot, view);
        device_->submit(device_->record());  // or the uploads would pile up
    }

    std::vector<std::uint8_t> render(const Snapshot& snapshot, View view) {
        if (!readback_) readback_.emplace(*device_, picture_.width, picture_.height);
        gpu::Commands commands = device_->record();
        encode(commands, readback_->target(), snapshot, view, render::Alpha::straight);
        return readback_->finish(std::move(commands));
    }

private:
    // Diagnostic views show a stage's banners as a plain field.
    bool shows_hall(const Snapshot& snapshot, View view) const {
        return hall_ && snapshot.stage != nullptr && view == View::final;
    }

    void encode_hall(gpu::Commands& commands, const gpu::Texture& target, const Snapshot& snapshot,
                     render::Alpha alpha) {
        device_->check("earlier work");
        hall_->record(commands, snapshot,
                      {eye(snapshot), targets_.main, targets_.sampled, targets_.resolved,
                       picture_.transparent});
        lighting_.turn_off();
        display_.record(commands, {targets_.main.group, lighting_.group()}, View::final, target,
                        alpha);
    }

    const render::Viewer& take_in(const Snapshot& snapshot, View view) {
        device_->check("earlier work");
        const render::Viewer& viewer = eye(snapshot);
        props_.move_to(snapshot);
        for (Layer* const layer : layers_) layer->update(snapshot, viewer, view);
        return viewer;
    }

    void add(std::unique_ptr<Layer> layer) {
        layers_.push_back(owned_.emplace_back(std::move(layer)).get());
    }

    void take_up(const Scene& scene, const Changes& changes) {
        setting_.camera = scene.camera;
        setting_.lights = scene.lights;
        setting_.staging = scene.staging;
        setting_.stage = scene.stage;
        if (const auto& rig = lighting_.rig(); rig && scene.stage && scene.field) {
            if (!hall_) hall_ = std::make_unique<render::Hall>(*device_, layouts_.viewer, artwork_);
            hall_->follow(scene, *rig, changes);
        } else {
            hall_.reset();
        }
        pile_reach_ = 0;
        for (const SheetSpec& sheet : scene.sheets) {
            if (sheet.strip) pile_reach_ = max(pile_reach_, static_cast<float>(sheet.size[0]));
        }
        for (Layer* const layer : layers_) layer->follow(scene, changes);
        dress_display(changes.backdrop);
    }

    void dress_display(bool repainted) {
        display_.follow(picture_, setting_, lighting_.rig(), artwork_.backdrop, repainted,
                        targets_.resolved);
        eye_.reset();
    }

    std::shared_ptr<gpu::Device> device_;
    PictureSpec picture_;
    Revisions revisions_;
    Scene setting_;  // the scene's camera, lights, staging and stage alone
    Artwork artwork_;
    render::Props props_;

    float pile_reach_ = 0;  // m that a strip will spread over the floor
    render::Subject framed_;
    std::uint64_t field_extent_ = 0;  // a hash
    std::optional<Vec3f> facing_;     // set once the framing is complete
    std::optional<CameraSpec> host_camera_;
    std::optional<render::Viewer> eye_;  // none when it must be placed again

    render::FrameLayouts layouts_;
    Targets targets_;
    std::vector<std::unique_ptr<Layer>> owned_;
    std::vector<Layer*> layers_;
    render::Lighting lighting_;
    std::unique_ptr<render::Hall> hall_;
    render::Display display_;
    std::optional<render::Readback> readback_;
};

Renderer::Renderer(std::shared_ptr<gpu::Device> device, const PictureSpec& picture,
                   const Scene& scene, Artwork artwork, const Revisions& revisions)
    : state_(std::make_unique<State>(std::move(device), picture, scene, std::move(artwork),
                                     revisions)) {}

Renderer::~Renderer() = default;

void Renderer::follow(const Scene& scene, const Revisions& revisions,
                      const std::function<Artwork()>& paint) {
    state_->follow(scene, revisions, paint);
}

void Renderer::resize(const PictureSpec& picture) {
    state_->resize(picture);
}

void Renderer::set_camera(const std::optional<CameraSpec>& camera) {
    state_->set_camera(camera);
}

void Renderer::set_overlay(const Bitmap& overlay) {
    state_->set_overlay(overlay);
}

void Renderer::include_in_framing(const Snapshot& snapshot) {
    state_->include_in_framing(snapshot);
}

void Renderer::widen_framing(const Snapshot& snapshot) {
    state_->widen_framing(snapshot);
}

void Renderer::reframe() {
    state_->reframe();
}

const render::Viewer& Renderer::eye(const Snapshot& snapshot) {
    return state_->eye(snapshot);
}

std::vector<std::uint8_t> Renderer::render(const Snapshot& snapshot, View view) {
    return state_->render(snapshot, view);
}

void Renderer::encode(gpu::Commands& commands, const gpu::Texture& target, const Snapshot& snapshot,
                      View view) {
    state_->encode(commands, target, snapshot, view, render::Alpha::premultiplied);
}

void Renderer::skip(const Snapshot& snapshot, View view) {
    state_->skip(snapshot, view);
}

bool Renderer::restless() const {
    return state_->restless();
}

}  // namespace tatter
