#include "play/pointers/recording.hpp"

#include <nlohmann/json.hpp>

#include "scene/draft/library.hpp"
#include "scene/file_formats.hpp"
#include "scene/files.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

Json cue_of(const Recording::Entry& entry) {
    Json cue = {{"time", entry.time}};
    if (entry.id != 0) cue["id"] = entry.id;
    if (entry.action != Cue::Action::move) cue["do"] = action_names[static_cast<int>(entry.action)];
    if (entry.action == Cue::Action::wheel) {
        cue["delta"] = entry.delta;
    } else if (entry.action == Cue::Action::state) {
        cue[entry.sheet.in_field ? "fieldSheet" : "sheet"] = entry.sheet.index;
        cue["state"] = entry.state;
    } else if (entry.action == Cue::Action::key) {
        cue["key"] = button_names[static_cast<int>(entry.key)];
        cue["pressed"] = entry.pressed;
    } else if (entry.action != Cue::Action::leave) {
        const auto [from, along] = entry.ray;
        cue["ray"] = {from.x, from.y, from.z, along.x, along.y, along.z};
    }
    return cue;
}

// A recording may be saved in any folder.
void make_paths_absolute(Json& json, const std::string& folder, bool is_path) {
    if (const auto* const text = json.get_ptr<const std::string*>(); text != nullptr && is_path) {
        const bool is_uri = lower_case(text->substr(0, 5)) == "data:" ||
                            text->starts_with("builtin:") || text->find("://") != std::string::npos;
        if (!text->empty() && !is_uri) json = absolute_path(*text, folder);
    }
    if (!json.is_structured()) return;
    if (json.contains("draft") && json["draft"].is_string())
        json["draft"] = locate_draft(json["draft"].get<std::string>(), folder);
    for (const auto& entry : json.items()) {
        constexpr std::array<std::string_view, 4> keys = {"src", "image", "images", "mask"};
        make_paths_absolute(
            entry.value(), folder,
            json.is_array() ? is_path : std::ranges::find(keys, entry.key()) != keys.end());
    }
}

}  // namespace

void Recording::add(Entry entry, bool supersedes) {
    if (supersedes && !entries_.empty()) {
        const Entry& last = entries_.back();
        if (last.action == Cue::Action::move && last.id == entry.id && last.time == entry.time)
            entries_.pop_back();
    }
    full_ |= entries_.size() == limits::cues;
    if (!full_) entries_.push_back(std::move(entry));
}

std::string Recording::text(const SceneFile& file, double seconds) const {
    if (broken_)
        throw InputError("a run that was resumed cannot be recorded; a reset starts a new one");
    Json document = *file.given;
    make_paths_absolute(document, file.scene.folder, false);
    // Live input comes before the script's own cues at the same step.
    Json script = Json::array();
    for (const Entry& entry : entries_) script.push_back(cue_of(entry));
    for (Json& cue : document["pointers"]["script"]) script.push_back(std::move(cue));
    if (full_ || script.size() > limits::cues || seconds > limits::seconds) {
        throw InputError("a recording holds at most " + count_text(limits::cues) + " cues and " +
                         number_text(limits::seconds) + " s; a reset starts a new one");
    }
    document["pointers"]["script"] = std::move(script);
    (file.format == Format::paper ? document["pointers"] : document)["seconds"] = seconds;
    // Its version tells its format, whatever name it is given.
    const schema::Key version = file_format(file.format).version_key();
    document[version.name] = version.value->write();

    // A preset or the command line may have fed a strip.
    for (std::size_t i = 0; i < file.scene.sheets.size(); ++i) {
        const std::optional<StripSpec>& strip = file.scene.sheets[i].strip;
        if (!strip || strip->feed.empty()) continue;
        Json& keys =
            file.format == Format::paper ? document["physics"] : document["sheets"][i]["strip"];
        if (keys.is_string()) keys = {{"type", "strip"}};
        keys["feed"] = strip->feed;
    }
    return format_json(document);
}

}  // namespace tatter
