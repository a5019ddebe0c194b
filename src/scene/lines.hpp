// The lines along which a sheet is cut, scored or perforated: their keys and their rules.
#pragma once

#include <string>

#include "scene/key.hpp"

namespace tatter::schema {

Keys cut_keys(CutSpec& cut);
Keys score_keys(ScoreSpec& score);
Keys perforation_keys(PerforationLine& line);

// Throws a KeyError for a line that has no length or misses the sheet, which is at `path`.
void check_lines(const SheetSpec& sheet, const std::string& path);

}  // namespace tatter::schema
