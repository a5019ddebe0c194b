#include "scene/field_spec.hpp"

namespace tatter {

int count_of(const FieldSpec& field) {
    constexpr int usual = 12;
    const int listed = static_cast<int>(field.sheets.size());
    if (field.count) {
        return *field.count;
    }
    if (const auto* const stamps = std::get_if<layout::Sheet>(&field.layout)) {
        return max(stamps->rows * stamps->columns, listed);
    }
    return listed > 1 || !field.source.sheets.empty() || !field.source.images.empty() ? listed
                                                                                      : usual;
}

Pair size_of(const FieldSheet& sheet, const SheetSpec& paper) {
    if (!sheet.aspect) {
        return paper.size;
    }
    const double area = paper.size[0] * paper.size[1];
    const Pair size = {sqrt(area * *sheet.aspect), sqrt(area / *sheet.aspect)};
    const double kept = min(1.0, max(paper.size[0], paper.size[1]) / max(size[0], size[1]));
    return {size[0] * kept, size[1] * kept};
}

SheetSpec sheet_of(const FieldSpec& field, std::size_t index) {
    const FieldSheet& own = field.sheet(index);
    SheetSpec sheet = field.papers[own.paper];
    sheet.size = size_of(own, sheet);
    if (own.content) {
        sheet.content = *own.content;
    }
    return sheet;
}

}  // namespace tatter
