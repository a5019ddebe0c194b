// Saved states that are damaged and then given the right checksum, so that they reach the code
// behind it. What is accepted must bear being used.
#include <array>
#include <stdexcept>

#include "clip_cache.hpp"
#include "fuzz/fuzz.hpp"
#include "play/pointers.hpp"
#include "play/shows.hpp"
#include "scene/files.hpp"
#include "sheet/mesh.hpp"
#include "world/drape_cache.hpp"

namespace tatter::fuzz {
namespace {

namespace fs = std::filesystem;
using test::file_of;
using test::Played;
using test::preset;

std::string as_text(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

Bytes as_bytes(std::string_view text) {
    const auto bytes = std::as_bytes(std::span(text));
    return {bytes.begin(), bytes.end()};
}

Bytes damaged(std::span<const std::byte> bytes, Chance& chance) {
    std::string text = as_text(bytes);
    do {
        damage_binary(text, chance);
    } while (chance.one_in(3));
    return as_bytes(text);
}

// Between them they hold every kind of state, each with something in it.
std::vector<std::shared_ptr<Played>> busy_shows() {
    std::vector<std::shared_ptr<Played>> shows;
    const auto add = [&](SceneFile file, double time) {
        shows.emplace_back(std::make_shared<Played>(std::move(file)))->until(time);
    };
    add(file_of(
            R"({"tatter": 1, "sheets": [{"size": [0.02, 0.02], "pins": [{"rect": [-1, 0.01, 1, 1]}],
        "cuts": [{"from": [-0.02, 0], "to": [0.003, 0.001]}],
        "grabs": [{"at": [0, -0.008], "path": [[0.1, 0, -0.01, 0.01]]}]}],
        "colliders": [{"type": "plane", "point": [0, -0.011, 0]}]})"),
        0.03);
    add(file_of(test::hanging_note,
                {R"(sheets.0.cuts=[{"from": [0.002, -0.05], "to": [0.004, 0]}])",
                 R"(sheets.0.scores=[{"from": [-0.04, 0.02], "to": [0.04, 0.02], "angle": 30}])",
                 R"(keyframes=[{"key": "air.wind.2", "time": 1, "value": 2}])",
                 R"(pointers.script=[{"at": [-0.02, -0.04], "do": "down"},
                                     {"by": [-0.1, 0, 0.1], "duration": 0.3}])"}),
        0.05);
    add(file_of(R"({"tatter": 1, "sheets": [{"size": [0.1, 0.6], "unit": 0.21, "material": "tissue",
        "strip": {"tail": 1.2, "perforation": 0.5, "floor": 0.85},
        "grabs": [{"at": [0, -0.25], "path": [[1, 0, 0, 0.1]]}]}]})"),
        0.05);
    add(preset("letter-fold", {"behavior.progress=0", "sheet.segments=4"}), 2);
    add(preset("post-a-stamp", {"field.layout.rows=1", "field.layout.columns=2",
                                R"(pointers.script=[{"fieldSheet": 0}, {"time": 0.01, "do": "down"},
                                    {"zone": "envelope", "duration": 0.1}, {"do": "up"}])"}),
        0.05);
    add(preset("stage-nave", {"count=2", "stir.banners=1", "stir.reach=6"}), 0.02);
    return shows;
}

void look_at(Show& show) {
    for (const SheetView& view : show.world().snapshot().sheets) {
        if (const auto* const cloth = std::get_if<const Surface*>(&view)) build_mesh(**cloth);
    }
    show.world().report();
}

void go_on_with(Show& show) {
    look_at(show);
    for (int step = 0; step < 2; ++step) show.step();
    for (const Phase phase : {Phase::down, Phase::up})
        show.pointers().send(0, phase, {{0, 0, 1}, {0, 0, -1}});
    look_at(show);
}

}  // namespace

Case checkpoint_cases(const fs::path& /*folder*/) {
    std::vector<std::pair<std::shared_ptr<Played>, ShowState>> samples;
    for (const auto& show : busy_shows())
        samples.emplace_back(show, show->state(Archive::Depth::whole));
    return [samples](Chance& chance, const fs::path& folder) {
        const auto& [show, sound] = chance.among(samples);
        ShowState state = sound;
        const std::size_t part = chance.below(12);
        if (part == 0) {
            std::string scene = as_text(state.scene);
            damage_text(scene, chance);
            state.scene = as_bytes(scene);
        } else if (part > 1) {
            Bytes& bytes = part < 5 ? state.show : state.world;
            bytes = damaged(bytes, chance);
        }
        Archive archive;
        keep_packed(archive, state);
        const Bytes record =
            seal(checkpoint_kind, part == 1 ? damaged(archive.take(), chance) : archive.take());
        written(folder / "a.state", as_text(record));

        show->enter(sound);
        const std::uint64_t before = show->hash();
        try {
            show->restore(record);
        } catch (const InputError&) {
            if (show->hash() != before) throw std::runtime_error("a refusal changed the show");
            return false;
        }
        try {
            go_on_with(*show);
        } catch (const InputError&) {
            return false;  // a transition set out from numbers that its keys do not allow
        } catch (const std::runtime_error& error) {
            // No reader can tell that a state will diverge.
            if (std::string_view(error.what()).find("non-finite") == std::string_view::npos) throw;
        }
        return true;
    };
}

Case clip_cache_cases(const fs::path& folder) {
    constexpr RecordKind kind = {"TATCACHE", "clip cache"};
    const cli::Timeline timeline = {0.01, 0.01, 100};
    struct Sample {
        std::shared_ptr<Played> show;
        ShowState start;
        std::vector<Bytes> records = {};
    };
    std::vector<Sample> samples;
    for (const auto& show : busy_shows()) {
        Sample& sample = samples.emplace_back(Sample{show, show->state(Archive::Depth::whole)});
        const std::array files = {std::make_unique<OutputFile>(folder / "a.cache")};
        cli::CacheWriter writer(*files[0], timeline, true);
        writer.add_rehearsed(*show);
        writer.end_rehearsal();
        for (int frame = 0; frame < timeline.frames(); ++frame)
            writer.add_frame(*show, show->step());
        writer.finish();
        OutputFile::commit(files);
        const Bytes whole = as_bytes(read_file(folder / "a.cache", most_checkpoint_bytes));
        for (std::span rest = whole; !rest.empty();) {
            const std::size_t length = record_length(kind, rest);
            sample.records.emplace_back(rest.begin(), rest.first(length).end());
            rest = rest.subspan(length);
        }
    }
    return [samples, timeline, kind](Chance& chance, const fs::path& into) {
        const Sample& sample = chance.among(samples);
        std::vector<Bytes> records = sample.records;
        Bytes& record = records[chance.one_in(2) ? 1 : chance.below(records.size())];
        record = chance.one_in(8) ? damaged(record, chance)
                                  : seal(kind, damaged(unseal(kind, record), chance));
        std::string file;
        for (const Bytes& each : records) file += as_text(each);
        Show& show = *sample.show;
        show.enter(sample.start);
        try {
            cli::CacheReader reader(written(into / "a.cache", file), timeline);
            while (reader.next_rehearsed(&show)) look_at(show);
            for (int frame = 0; frame < timeline.frames(); ++frame) reader.next_frame();
            reader.show(show);
            look_at(show);
        } catch (const InputError&) {
            return false;
        }
        return true;
    };
}

Case drape_cases(const fs::path& /*folder*/) {
    const SceneFile file =
        file_of(test::hanging_note, {"sheets.0.settle=true", "sheets.0.grid=[4,4]"});
    const Drape sound = decode_drapes(Played(file).world().drapes()).at(0);
    return [file, sound](Chance& chance, const fs::path& folder) {
        Drape drape = sound;
        const Bytes points = damaged(std::as_bytes(std::span(sound.positions)), chance);
        drape.positions.resize(points.size() / sizeof(Vec3f));
        const auto room = std::as_writable_bytes(std::span(drape.positions));
        std::copy_n(points.begin(), room.size(), room.begin());
        save_drape(folder, drape);
        if (chance.one_in(3)) {
            std::string bytes = encode_drape(drape);
            damage_text(bytes, chance);
            written(fs::directory_iterator(folder)->path(), bytes);
        }
        // Whatever the cache holds, the scene must run.
        bool settled = false;
        Show show(file, {{Backend::cpu, 1}, folder, [&](double) { settled = true; }});
        go_on_with(show);
        return !settled;
    };
}

}  // namespace tatter::fuzz
