// Where a sheet's loose yarns are, from moment to moment.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sheet/fray/courses.hpp"

namespace tatter::fray {

class Threads {
public:
    // Takes up the courses of a new state of damage. Tails that were there before swing on.
    void reroute(const Surface& surface, const Mesh& mesh, const Interlacing& interlacing);
    // Puts every knot where it is at this time. Tails hang settled on the first call, and whenever
    // time runs back or leaps by more than a second.
    void place(const Surface& surface, const Mesh& mesh, double time);

    const std::vector<Course>& courses() const { return courses_.threads; }
    std::span<const Knot> knots(const Course& course) const {
        return std::span(courses_.knots).subspan(course.first_knot, course.knots);
    }
    bool resting() const;

private:
    struct Swing {
        std::optional<Tail> tail;  // only for one long enough to droop
        bool inherited = false;    // from a tail of another length
        TailRoot last_root;        // at the last call
    };

    void place_one(const Surface& surface, const Mesh& mesh, std::size_t thread, double time);
    void follow_mesh(const Surface& surface, const Mesh& mesh, const Course& course, int count);
    TailRoot root_of(const Mesh& mesh, const Course& course) const;
    void swing(const Surface& surface, const Mesh& mesh, std::size_t thread, const TailRoot& root,
               double time);
    void trace(const Course& course, const Directions& directions);

    Courses courses_;
    std::vector<Swing> swings_;  // by thread
    std::optional<double> time_;
    // The ones before, kept for their memory.
    Courses spare_courses_;
    std::vector<Swing> spare_swings_;
};

}  // namespace tatter::fray
