#include "stage/hung_banner.hpp"

#include <cmath>
#include <numbers>

#include "solve/stepping.hpp"
#include "stage/view.hpp"

namespace tatter::stage {
namespace {

constexpr double pi = std::numbers::pi;

// Cells are tenths of a metre, and a banner is seen from metres away.
constexpr SolverSpec effort = {.newton_iterations = 2,
                               .linear_iterations = 10,
                               .tolerance = 2e-5,
                               .self_contact = false,
                               .sheet_contact = false};

SheetSpec hung_sheet(const MaterialSpec& material, const Pair& size) {
    SheetSpec sheet;
    sheet.size = size;
    sheet.material = material;
    sheet.grid = {stir_columns, stir_rows};
    sheet.pins = {{{-size[0] / 2, size[1] / 2, size[0] / 2, size[1] / 2}, {}}};
    return sheet;
}

std::vector<char> all_cells(const Lattice& lattice) {
    std::vector<char> cells(lattice.count());
    for (int node = 0; node < lattice.count(); ++node)
        cells[node] = lattice.has_span(node, 0) && lattice.has_span(node, 1) ? 1 : 0;
    return cells;
}

// The solver's air is a wind and six plane waves. They take the first terms of the draught's
// cosine series in height: four for its mean, and two for how it differs across the banner.
void blow(const Draught& draught, const Pair& size, solve::StepRequest& request) {
    const double depth = min(draught.depth / size[1], 0.6);
    const auto term = [&](int n) {
        return std::sqrt(pi) * depth * std::exp(-square(n * pi * depth / 2));
    };
    const Vec3d mean = (draught.at_edges[1] + draught.at_edges[0]) / 2.0;
    const Vec3d skew = (draught.at_edges[1] - draught.at_edges[0]) / 2.0;
    const double across = pi / size[0];
    const double along = pi / size[1];
    request.wind = mean * (term(0) / 2);
    for (int n = 1; n <= 3; ++n)
        request.eddies[n - 1] = {{0, n * along, 0}, (n + 1) * pi / 2, mean * term(n)};
    request.eddies[3] = {{across, 0, 0}, 0, skew * (term(0) / 2)};
    request.eddies[4] = {{across, along, 0}, pi / 2, skew * (term(1) / 2)};
    request.eddies[5] = {{across, -along, 0}, -pi / 2, skew * (term(1) / 2)};
}

}  // namespace

HungBanner::HungBanner(const MaterialSpec& material, const Pair& size, const laws::Obstacle& body,
                       Backend backend)
    : spec_(hung_sheet(material, size)),
      body_(place_body(spec_)),
      solver_(std::array{solve::Member{body_, spec_}}, std::array{body}, effort, {backend, 1, {}}) {
    ShellField shell = shell_field(body_, material, all_cells(body_.lattice));
    shell.masses = body_.masses;
    solver_.region(0).write_shell(shell);
    request_.damage = false;
    request_.gravity = to_vec(Scene().gravity);
    request_.air_density = AirSpec().density;
    request_.obstacles.resize(1);
    solve::Holding& pins = request_.sheets.emplace_back();
    for (const PinnedNode& pin : body_.pinned)
        pins.targets.push_back({pin.node, body_.positions[pin.node]});
    resume({body_.positions, std::vector<Vec3f>(body_.positions.size())});
}

void HungBanner::resume(const solve::Motion& motion) {
    solve::Region& region = solver_.region(0);
    region.write_creases(Creases::none(body_.lattice));
    region.restart(motion);
    const std::vector<char> retired(body_.positions.size());
    std::vector<char> pinned = retired;
    for (const PinnedNode& pin : body_.pinned) pinned[pin.node] = 1;
    region.set_fixed(pinned, retired);
    region.set_pieces(find_pieces(body_.lattice, region.links()), {});
    smooth_ = false;
}

solve::Motion HungBanner::motion() {
    return {positions(), solver_.region(0).velocities()};
}

void HungBanner::keep(Archive& archive) {
    archive.keep(solver_, smooth_);
}

bool HungBanner::step(double seconds, const Draught& draught, const solve::ObstaclePlace& body) {
    blow(draught, spec_.size, request_);
    solve::StepRequest wanted;
    wanted.step = seconds;
    wanted.second_order = smooth_;
    bool moving = true;
    const auto attempt = [&](const solve::StepRequest& tried, double end) {
        request_.step = tried.step;
        request_.second_order = tried.second_order;
        request_.from_rest = tried.from_rest;
        request_.effort = tried.effort;
        request_.obstacles[0] = {body.centre + (body.move * ((end - tried.step) / seconds)),
                                 body.move * (tried.step / seconds)};
        const solve::StepResult& result = solver_.step(request_);
        moving = result.moving;
        smooth_ = !result.impact;
        return result.accepted;
    };
    if (step_or_recover(wanted, 0, attempt)) smooth_ = false;
    return moving;
}

}  // namespace tatter::stage
