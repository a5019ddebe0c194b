// The sheets of a field, each recorded as posed paper.
#pragma once

#include "io/gltf/track.hpp"

namespace tatter::gltf {

class FieldTracks {
public:
    // Throws InputError if the field has other sheets than at the first frame. Null has none.
    std::vector<PaperSurface> bend(const FieldView* field) const;
    void add(const FieldView& field, const std::vector<PaperSurface>& bent);
    void write(Output& out, const FieldArtwork* artwork);

private:
    struct Member {
        int entry;
        std::unique_ptr<Track> track;
    };

    std::vector<Member> members_;
    std::size_t looks_ = 0;
};

}  // namespace tatter::gltf
