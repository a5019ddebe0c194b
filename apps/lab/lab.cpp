#include "lab/lab.hpp"

#include <ctime>
#include <system_error>

#include "lab/experiments.hpp"
#include "scene/input_error.hpp"

namespace tatter::lab {
namespace {

// What a quick run does with an experiment. The slowest runs only when it is named.
enum class Quick : std::uint8_t { only_by_name, skipped, coarse, both_grids };

struct Experiment {
    std::string_view name;
    const char* title;
    void (*run)(Rig&);
    Quick quick;
    bool gated = true;
};

constexpr auto experiments = std::to_array<Experiment>({
    {"cantilever", "A clamped strip sags: drop over reach", cantilever, Quick::both_grids},
    {"peirce", "Peirce's test: the overhang that dips 41.5 degrees", peirce, Quick::coarse},
    {"buckling", "An upright strip falls over from a weight of 7.837", buckling, Quick::coarse},
    {"frequency", "A clamped strip rings", frequency, Quick::coarse},
    {"catenary", "A limp strip hangs between two hinges", catenary, Quick::coarse},
    {"free-fall", "A sheet falls in a vacuum", free_fall, Quick::coarse},
    {"momentum", "A folded strip is thrown, and cut in flight", momentum, Quick::coarse},
    {"incline", "A sheet on a slope, at a friction of 0.5", incline, Quick::coarse},
    {"capstan", "A strip is drawn half way round a rod: ratio of tensions", capstan, Quick::coarse},
    {"roll", "10 m of 0.1 mm paper on a core of 20 mm radius", roll, Quick::coarse},
    {"flat-fall", "A level sheet falls through air", flat_fall, Quick::coarse},
    {"strip", "A strip is pulled until it breaks", strip, Quick::both_grids},
    {"tear", "The legs of a slit sheet are pulled apart", tear, Quick::coarse},
    {"drape", "Cusick's test: the drape coefficient", drape, Quick::coarse},
    {"material", "A material gives back the figures entered for it", own_material, Quick::coarse},
    {"convergence", "The denim panel tears as it does when tightly solved", convergence,
     Quick::only_by_name},
    {"tumbling", "Stiff strips of 80 g/m^2 fall through air", tumbling, Quick::skipped, false},
    {"crumpling", "A sheet is crushed and flattened 8 times", crumpling, Quick::skipped, false},
});

std::vector<Setting> settings_of(const Plan& plan) {
    std::vector<Setting> settings;
    for (const int rate : plan.rates) {
        for (const bool fine : plan.fine) settings.push_back({fine, rate});
        if (plan.quick) break;
    }
    return settings;
}

bool is_chosen(const Experiment& experiment, const Plan& plan) {
    if (!plan.only.empty()) return std::ranges::count(plan.only, experiment.name) > 0;
    return experiment.quick >= (plan.quick ? Quick::coarse : Quick::skipped);
}

void attempt(const Experiment& experiment, Rig& rig) {
    try {
        experiment.run(rig);
    } catch (const InputError&) {
        throw;
    } catch (const std::system_error&) {  // from saving a scene
        throw;
    } catch (const std::runtime_error& error) {
        rig.note(std::string("stopped: ") + error.what(), "", {}, not_found);
    }
}

}  // namespace

std::vector<std::string_view> experiment_names() {
    std::vector<std::string_view> names;
    for (const Experiment& experiment : experiments) names.push_back(experiment.name);
    return names;
}

Results run(const Plan& plan) {
    Results results = {settings_of(plan), plan.overrides, {}};
    const std::size_t count = results.settings.size();
    for (const Experiment& experiment : experiments) {
        if (!is_chosen(experiment, plan)) continue;
        Findings findings = {std::string(experiment.name), experiment.title, experiment.gated, {}};
        const std::clock_t start = std::clock();
        for (std::size_t k = 0; k < count; ++k) {
            if (plan.quick && k > 0 && experiment.quick != Quick::both_grids) break;
            if (plan.on_progress)
                plan.on_progress(findings.experiment,
                                 static_cast<double>(k) / static_cast<double>(count));
            Rig rig(plan, results.settings, k, findings);
            attempt(experiment, rig);
        }
        findings.seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
        results.findings.push_back(std::move(findings));
    }
    return results;
}

}  // namespace tatter::lab
