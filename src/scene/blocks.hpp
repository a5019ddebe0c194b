// The blocks of keys that `.paper` and `.tatter` files share. A `unit` of length in them is 0.21 m
// in a `.paper` file, and the sheet's own in a `.tatter` file.
#pragma once

#include "scene/formats.hpp"
#include "scene/key.hpp"

namespace tatter::schema {

inline constexpr const char* later_key =
    "is a key of a later Paperlab than 0.6.0, and has no effect";

// content_keys.cpp
Key content_key(Content& content);
Key surface_key(FinishSpec& finish);
Key staging_key(const char* name, Staging& staging);
Key camera_key(CameraSpec& camera, const char* unit);

// behavior_keys.cpp
Key behavior_key(shape::ShapeSpec& shape, const Extensions* extensions);

// shape_keys.cpp
Key corner_key(const char* name, shape::Corner& corner, const char* help,
               const Names<shape::Corner>& more = {});
Key deformers_key(shape::ShapeSpec& shape, const Extensions* extensions);
Key memory_key(shape::Memory& memory);
Key on_twos_key(bool& on_twos);
Key play_key(bool& play);
Names<shape::Idle> idle_names();
// A `.tatter` file allows more keys and wider ranges.
Keys strip_keys(StripSpec& strip, Format format);

}  // namespace tatter::schema
