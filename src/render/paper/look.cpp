#include "render/paper/look.hpp"

#include "math/noise.hpp"
#include "scene/color.hpp"

namespace tatter::render::paper {

Look look_of(const SheetSpec& sheet, const bake::Outline& outline) {
    const StockLook& stock = tatter::look_of(*sheet.material.stock);
    const FinishSpec& finish = sheet.finish;
    const auto single = [](double value) { return static_cast<float>(value); };
    Look look;
    look.color = to_linear(parse_color(stock.color).value_or(Color{}));
    look.roughness = single(stock.roughness);
    look.size = {single(sheet.size[0]), single(sheet.size[1])};
    look.thickness = single(sheet.material.thickness);
    look.opacity = single(stock.opacity);
    look.grain = single(finish.grain.value_or(stock.grain));
    look.aging = single(finish.aging.value_or(stock.aging));
    look.translucency = single(finish.translucency.value_or(stock.translucency));
    look.show_through = single(finish.show_through.value_or(stock.show_through));
    look.hole_radii = outline.hole_radii();
    look.hole_spacing = outline.hole_spacing();
    // Each seed cuts its sheet from another part of the roll.
    const Noise place(sheet.seed, 48);
    look.tile_shift = {single(place.uniform(0, 0)), single(place.uniform(1, 0))};
    look.banding = single(stock.banding);
    // The format darkens a back by this much, which stands in for the shade inside a curl. That
    // shade is cast here, so only enough is kept to tell the faces apart.
    const double darkening = stock.opacity * min(0.45, 0.12 + (900 * sheet.material.thickness));
    look.back_shade = single(1 - (darkening / 5));
    look.unit = single(sheet.unit);
    return look;
}

float crushing_of(const shape::Stack& stack) {
    double sum = 0;
    for (const shape::Deformer& deformer : stack) {
        if (const auto* const crumple = std::get_if<shape::Crumple>(&deformer))
            sum += crumple->amount;
    }
    return static_cast<float>(min(sum, 1.0));
}

}  // namespace tatter::render::paper
