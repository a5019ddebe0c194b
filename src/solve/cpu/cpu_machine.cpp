#include "solve/cpu/cpu_machine.hpp"

#include <algorithm>

#include "solve/cpu/cpu_multigrid.hpp"

namespace tatter::solve {
namespace {

constexpr int nodes_per_task = 1024;
constexpr int items_per_task = 512;
constexpr int boxes_per_task = 128;

class CpuMachine final : public Machine {
public:
    CpuMachine(const Grid& grid, const KernelSet& kernels, int threads,
               std::shared_ptr<Profile> profile)
        : grid_(grid),
          kernels_(kernels),
          pool_(threads),
          profile_(std::move(profile)),
          stopwatch_(profile_.get()),
          row_sums_(grid.height) {}

    FloatArray floats(int size) override {
        floats_.add(size);
        return {floats_.last_id(), size};
    }
    IntArray ints(int size) override {
        ints_.add(size);
        return {ints_.last_id(), size};
    }
    TallyArray tallies(int size) override { return {ints(size).id, size}; }

    void attach_multigrid(const MultigridFields& fields) override {
        multigrid_ = std::make_unique<CpuMultigrid>(fields, memory(), kernels_, pool_);
    }

    void write(FloatArray array, std::span<const float> values) override {
        std::ranges::copy(values, floats_.by_id()[array.id]);
    }
    void write(IntArray array, std::span<const int> values) override {
        std::ranges::copy(values, ints_.by_id()[array.id]);
    }
    void write_from(FloatArray array, int first, std::span<const float> values) override {
        std::ranges::copy(values, floats_.by_id()[array.id] + first);
    }
    void read(FloatArray array, std::span<float> values) override {
        std::copy_n(floats_.by_id()[array.id], values.size(), values.begin());
    }
    void read(IntArray array, std::span<int> values) override {
        std::copy_n(ints_.by_id()[array.id], values.size(), values.begin());
    }

    int load(Program program) override {
        programs_.push_back(std::move(program));
        return static_cast<int>(programs_.size()) - 1;
    }

    void replace(int index, Program program) override { programs_[index] = std::move(program); }

    ProgramResult run(int index, std::span<const int> initial_counters, int result_count) override {
        const Program& program = programs_[index];
        const FlushSubnormals flush;
        counters_.assign(program.counters, 0);
        std::ranges::copy(initial_counters, counters_.begin());
        totals_.assign(program.totals, 0.0f);
        stopwatch_.start();
        for (const Pass& pass : program.passes) {
            if (!is_open(pass.gate)) continue;
            std::visit([&](const auto& work) { execute(work); }, pass.work);
            const bool times_itself = std::holds_alternative<FactorPass>(pass.work) ||
                                      std::holds_alternative<PreconditionPass>(pass.work);
            if (stopwatch_.is_on() && !times_itself) stopwatch_.lap(name_of(pass));
        }
        if (result_count == 0) return {counters_, {}};
        return {counters_, std::span(floats_.by_id()[program.results.id], result_count)};
    }

    std::size_t bytes() const override {
        return floats_.bytes() + ints_.bytes() + (multigrid_ ? multigrid_->bytes() : 0);
    }

private:
    HostMemory memory() {
        return {grid_, floats_.by_id(), ints_.by_id(), counters_.data(), totals_.data()};
    }

    bool is_open(const Gate& gate) const {
        return gate.counter.index < 0 || (counters_[gate.counter.index] != 0) != gate.inverted;
    }

    template <class Range>
    void split(int count, int per_task, const Range& range) {
        pool_.run((count + per_task - 1) / per_task, [&](int task, int /*thread*/) {
            range(task * per_task, min((task + 1) * per_task, count));
        });
    }

    // Rows are summed in order, so totals do not depend on which thread ran which.
    void execute(const GridPass& pass) {
        HostMemory host = memory();
        host.grid = pass.grid;
        split(pass.grid.height, max(1, nodes_per_task / pass.grid.width), [&](int begin, int end) {
            kernels_.run_rows(pass.kernel, host, begin, end, row_sums_.data());
        });
        for (int k = 0; k < row_sums_[0].count; ++k) {
            double sum = 0;
            for (int y = 0; y < pass.grid.height; ++y) sum += row_sums_[y].sums[k];
            totals_[row_sums_[0].totals[k].index] = static_cast<float>(sum);
        }
    }

    void execute(const ItemPass& pass) {
        const HostMemory host = memory();
        if (const auto* const levels = std::get_if<MergeBoxes>(&pass.kernel)) {
            const Grid& boxes = levels->coarse.grid;
            split(boxes.height, max(1, boxes_per_task / boxes.width), [&](int begin, int end) {
                for (int y = begin; y < end; ++y) kernels_.merge_boxes(*levels, host, y);
            });
            return;
        }
        int count = pass.count;
        if (pass.length.index >= 0) {
            count = static_cast<int>(min<std::int64_t>(
                count, std::int64_t{counters_[pass.length.index]} * pass.per_entry));
        }
        split(count, scatters(pass.kernel) ? max(count, 1) : items_per_task,
              [&](int begin, int end) { run_items(pass.kernel, host, begin, end); });
    }

    void execute(const FactorPass& /*pass*/) { multigrid_->factor(stopwatch_); }
    void execute(const PreconditionPass& /*pass*/) { multigrid_->apply(stopwatch_); }

    Grid grid_;
    const KernelSet& kernels_;
    ThreadPool pool_;
    std::shared_ptr<Profile> profile_;
    Stopwatch stopwatch_;
    AlignedStore<float> floats_;
    AlignedStore<int> ints_;
    std::unique_ptr<CpuMultigrid> multigrid_;
    std::vector<Program> programs_;
    std::vector<int> counters_;
    std::vector<float> totals_;
    std::vector<RowSums> row_sums_;
};

}  // namespace

std::unique_ptr<Machine> make_cpu_machine(const Grid& grid, const KernelSet& kernels, int threads,
                                          std::shared_ptr<Profile> profile) {
    return std::make_unique<CpuMachine>(grid, kernels, threads, std::move(profile));
}

}  // namespace tatter::solve
