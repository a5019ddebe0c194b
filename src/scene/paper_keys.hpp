// The one declaration of every key of a `.paper` file.
#pragma once

#include "scene/key.hpp"
#include "scene/paper_file.hpp"

namespace tatter::schema {

// Reads into and writes from `paper`, which must outlive it.
Key paper_key(PaperFile& paper);

// Holds the format's version.
Key paper_version_key();

}  // namespace tatter::schema
