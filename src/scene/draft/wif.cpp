#include "scene/draft/wif.hpp"

#include <algorithm>
#include <bitset>
#include <set>
#include <utility>

#include "scene/draft/wif_threads.hpp"
#include "scene/limits.hpp"
#include "scene/wording.hpp"

namespace tatter {
namespace {

using wif::Entry;
using Ends = std::bitset<limits::weave_repeat>;
using Movers = std::map<int, Ends>;  // the ends that each shaft, or each treadle, moves

struct Row {
    const Entry* entry = nullptr;
    std::vector<int> numbers;
};
using Rows = std::map<int, Row>;

// 0 stands for no shaft and no treadle, so it is left out.
Rows rows_of(const wif::Text& text, const std::string& section) {
    Rows rows;
    for (const auto& [number, entry] : text.table(section)) {
        std::vector<int> numbers = entry->numbers();
        std::erase(numbers, 0);
        if (number == 0 && !numbers.empty()) entry->refuse("counting starts at 1");
        if (number > 0) rows[number] = {entry, std::move(numbers)};
    }
    const bool unused =
        std::ranges::all_of(rows, [](const auto& row) { return row.second.numbers.empty(); });
    return unused ? Rows() : rows;
}

std::set<int> named_in(const Rows& rows) {
    std::set<int> named;
    for (const auto& [number, row] : rows) named.insert(row.numbers.begin(), row.numbers.end());
    return named;
}

class Loom {
public:
    explicit Loom(const wif::Text& text)
        : text_(text),
          threading_(rows_of(text, "THREADING")),
          tieup_(rows_of(text, "TIEUP")),
          treadling_(rows_of(text, "TREADLING")),
          liftplan_(rows_of(text, "LIFTPLAN")) {
        if (threading_.empty()) text.refuse("THREADING", "no end is threaded on a shaft");
        const bool treadled = !tieup_.empty() && !treadling_.empty();
        const Entry* const listed = text.find("CONTENTS", "LIFTPLAN");
        if (treadled && listed != nullptr && !listed->flag()) liftplan_.clear();
        if (liftplan_.empty() && treadling_.empty())
            text.refuse("TREADLING", "no pick has a treadle, and no [LIFTPLAN] gives it shafts");
        if (liftplan_.empty() && tieup_.empty())
            text.refuse("TIEUP", "no treadle is tied to a shaft, and there is no [LIFTPLAN]");
        if (!treadled) tieup_ = treadling_ = {};
    }

    std::vector<std::string> drawdown() {
        const int ends = thread_count("WARP", {&threading_});
        const int picks = thread_count("WEFT", {&treadling_, &liftplan_});
        if (std::int64_t{ends} * picks > limits::weave_crossings) {
            text_.refuse("WEFT", count_text(ends) + " ends and " + count_text(picks) +
                                     " picks make more than the limit of " +
                                     count_text(limits::weave_crossings) +
                                     " crossings; save one repeat");
        }
        check_counts();
        Movers shafts;
        for (const auto& [end, row] : threading_) {
            for (const int shaft : row.numbers) {
                if (end <= ends) shafts[shaft].set(end - 1);
            }
        }
        Movers treadles;
        for (const auto& [treadle, row] : tieup_) treadles[treadle] = moved_by(row, shafts);

        // The specification makes a missing flag false, but weaving programs take a rising shed.
        const Entry* const shed = text_.find("WEAVING", "RISING SHED");
        const bool rising = shed == nullptr || shed->flag();
        std::vector<std::string> rows(picks, std::string(ends, '0'));
        bool any_moved = false;
        bool any_left = false;
        for (int pick = 1; pick <= picks; ++pick) {
            const Row& lifted = liftplan_[pick];
            const Ends moved = lifted.entry != nullptr ? moved_by(lifted, shafts)
                                                       : moved_by(treadling_[pick], treadles);
            for (int end = 0; end < ends; ++end)
                rows[pick - 1][end] = moved[end] == rising ? '1' : '0';
            any_moved |= moved.any();
            any_left |= std::cmp_less(moved.count(), ends);
        }
        if (!any_moved || !any_left) {
            text_.refuse(
                tieup_.empty() ? "LIFTPLAN" : "TREADLING",
                std::string(any_moved ? "every pick moves every end" : "no pick moves any end") +
                    ", so warp and weft never interlace");
        }
        return rows;
    }

private:
    static Ends moved_by(const Row& row, const Movers& movers) {
        Ends moved;
        for (const int number : row.numbers) {
            if (const auto mover = movers.find(number); mover != movers.end())
                moved |= mover->second;
        }
        return moved;
    }

    // As declared, or else as far as the data go.
    int thread_count(const std::string& family, const std::vector<const Rows*>& data) const {
        const Entry* source = text_.find(family, "THREADS");
        int count = 0;
        if (source != nullptr) {
            count = count_in(*source);
        } else {
            for (const Rows* rows : data) {
                if (rows->empty() || rows->rbegin()->first <= count) continue;
                count = rows->rbegin()->first;
                source = rows->rbegin()->second.entry;
            }
        }
        if (source != nullptr && (count < 1 || std::cmp_greater(count, limits::weave_repeat))) {
            source->refuse("the " + lower_case(family) + " must have from 1 to " +
                           count_text(limits::weave_repeat) + " threads");
        }
        return count;
    }

    static int count_in(const Entry& entry) {
        const std::vector<int> numbers = entry.numbers();
        if (numbers.size() != 1) entry.refuse("must be one whole number");
        return numbers[0];
    }

    // A number past the declared count is a slip, unless the part of the draft at its other end
    // knows it too: then the count is out of date.
    void check_count(const Rows& rows, const std::string& thing, const std::string& key,
                     const std::set<int>& known, const std::string& otherwise) const {
        const Entry* const declared = text_.find("WEAVING", key);
        const int count = declared != nullptr ? count_in(*declared) : 0;
        for (const auto& [place, row] : rows) {
            for (const int number : row.numbers) {
                if (count > 0 && number > count && !known.contains(number)) {
                    row.entry->refuse(joined(
                        {thing, std::to_string(number), "is past the", std::to_string(count),
                         "that line", std::to_string(declared->line), "declares, and", otherwise},
                        " "));
                }
                if (number > limits::shafts)
                    row.entry->refuse("the limit is " + count_text(limits::shafts) + " " + thing +
                                      "s");
            }
        }
    }

    void check_counts() const {
        std::set<int> moved = named_in(tieup_);
        moved.merge(named_in(liftplan_));
        std::set<int> tied;
        for (const auto& [treadle, row] : tieup_) {
            if (treadle > limits::shafts)
                row.entry->refuse("the limit is " + count_text(limits::shafts) + " treadles");
            tied.insert(treadle);
        }
        check_count(threading_, "shaft", "SHAFTS", moved, "nothing moves it");
        for (const Rows* rows : {&tieup_, &liftplan_})
            check_count(*rows, "shaft", "SHAFTS", named_in(threading_), "no end is threaded on it");
        check_count(treadling_, "treadle", "TREADLES", tied, "it is not tied up");
    }

    const wif::Text& text_;
    Rows threading_;
    Rows tieup_;
    Rows treadling_;
    Rows liftplan_;
};

}  // namespace

Draft parse_wif(std::string_view bytes) {
    const wif::Text text(bytes);
    Draft draft;
    draft.drawdown = Loom(text).drawdown();
    wif::read_threads(text, draft);
    draft.warnings = text.warnings();
    return draft;
}

}  // namespace tatter
