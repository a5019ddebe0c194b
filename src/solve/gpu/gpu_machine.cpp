#include "solve/gpu/gpu_machine.hpp"

#include <algorithm>
#include <optional>
#include <stdexcept>
#include <utility>

#include "solve/gpu/dispatch_list.hpp"
#include "solve/gpu/gpu_multigrid.hpp"
#include "solve/gpu/kernel_compiler.hpp"
#include "solve/gpu/traced_kernels.hpp"

namespace tatter::solve {
namespace {

constexpr std::size_t word = 4;  // bytes in a counter or a result

struct LoadedProgram {
    DispatchList dispatches;
    int counters = 0;
    int totals = 0;
    FloatArray results;
    gpu::Buffer readback;  // the counters, then the results
    // Its next run, recorded while the device was busy with its last.
    gpu::Recording next = {};
    int next_results = 0;
    std::unique_ptr<gpu::Stopwatch> stopwatch = {};  // only for a profile
};

class GpuMachine final : public Machine {
public:
    GpuMachine(const Grid& grid, const BackendOptions& options)
        : grid_(grid),
          device_(options.device),
          profile_(options.profile),
          pages_(*device_),
          compiler_(*device_, grid, pages_) {}

    FloatArray floats(int size) override { return {allocate(Element::real, size), size}; }
    IntArray ints(int size) override { return {allocate(Element::integer, size), size}; }
    TallyArray tallies(int size) override { return {allocate(Element::tally, size), size}; }
    void attach_multigrid(const MultigridFields& fields) override { fields_ = fields; }

    void write(FloatArray array, std::span<const float> values) override {
        pages_.write(array.id, std::as_bytes(values));
    }
    void write(IntArray array, std::span<const int> values) override {
        pages_.write(array.id, std::as_bytes(values));
    }
    void write_from(FloatArray array, int first, std::span<const float> values) override {
        pages_.write(array.id, std::as_bytes(values), first * word);
    }
    void read(FloatArray array, std::span<float> values) override {
        pages_.read(array.id, std::as_writable_bytes(values));
    }
    void read(IntArray array, std::span<int> values) override {
        pages_.read(array.id, std::as_writable_bytes(values));
    }

    int load(Program program) override {
        std::vector<Dispatch> dispatches;
        bool weighed = false;
        for (const Pass& pass : program.passes) {
            if (std::holds_alternative<FactorPass>(pass.work) && !std::exchange(weighed, true))
                dispatches.push_back(multigrid().weigh());
            for (Dispatch dispatch :
                 std::visit([&](const auto& work) { return translate(work); }, pass.work)) {
                dispatch.arguments.gate = pass.gate.counter.index;
                dispatch.arguments.inverted = pass.gate.inverted ? 1 : 0;
                if (dispatch.name.empty()) dispatch.name = name_of(pass);
                dispatches.push_back(dispatch);
            }
        }
        programs_.push_back(
            {{*device_, dispatches},
             program.counters,
             program.totals,
             program.results,
             device_->create_buffer("results", gpu::BufferKind::readback,
                                    (program.counters + program.results.size) * word)});
        return static_cast<int>(programs_.size()) - 1;
    }

    void replace(int index, Program program) override {
        load(std::move(program));
        programs_.at(index) = std::move(programs_.back());
        programs_.pop_back();
    }

    ProgramResult run(int index, std::span<const int> initial_counters, int result_count) override {
        LoadedProgram& program = programs_.at(index);
        if (std::cmp_greater(initial_counters.size(), program.counters) ||
            result_count > program.results.size) {
            throw std::out_of_range("a run has more counters or results than its program");
        }
        counters_.assign(program.counters, 0);
        results_.resize(result_count);
        std::ranges::copy(initial_counters, counters_.begin());
        device_->write(compiler_.counters(), std::as_bytes(std::span(counters_)));
        if (!program.next || program.next_results < result_count) {
            prepare(program, result_count);
        }
        device_->submit(std::exchange(program.next, {}));
        prepare(program, result_count);

        std::vector<std::byte> bytes((program.counters + result_count) * word);
        device_->read(program.readback, bytes);
        const auto counters = std::as_writable_bytes(std::span(counters_));
        const auto results = std::as_writable_bytes(std::span(results_));
        std::ranges::copy(std::span(bytes).first(counters.size()), counters.begin());
        std::ranges::copy(std::span(bytes).last(results.size()), results.begin());
        if (program.stopwatch)
            program.dispatches.tell(*profile_, program.stopwatch->laps(), counters_);
        return {counters_, results_};
    }

    std::size_t bytes() const override {
        std::size_t sum =
            pages_.bytes() + compiler_.bytes() + (multigrid_ ? multigrid_->bytes() : 0);
        for (const LoadedProgram& program : programs_) {
            sum += program.dispatches.bytes() + program.readback.size;
        }
        return sum;
    }

private:
    // Pipelines hold on to the pages' buffers, which a further array could replace.
    int allocate(Element element, int size) {
        if (!programs_.empty()) {
            throw std::logic_error("an array was made after a program was loaded");
        }
        return pages_.allocate(element, size);
    }

    std::vector<Dispatch> translate(const GridPass& pass) {
        KernelTrace trace;
        trace_kernel(pass.kernel, pass.grid, pages_, trace);
        return {compiler_.over_grid(trace, pass.grid)};
    }

    std::vector<Dispatch> translate(const ItemPass& pass) {
        if (pass.count == 0) {
            return {};
        }
        KernelTrace trace;
        trace_kernel(pass.kernel, pages_, trace);
        return {compiler_.over_items(trace, pass.count, pass.length, pass.per_entry)};
    }

    std::vector<Dispatch> translate(const FactorPass& /*pass*/) { return multigrid().factor(); }
    std::vector<Dispatch> translate(const PreconditionPass& /*pass*/) {
        return multigrid().apply();
    }

    const GpuMultigrid& multigrid() {
        if (!multigrid_) {
            multigrid_.emplace(*device_, grid_, fields_.value(), pages_, compiler_.counters());
        }
        return *multigrid_;
    }

    void prepare(LoadedProgram& program, int result_count) {
        gpu::Commands commands = device_->record();
        compiler_.clear_totals(commands, program.totals);
        if (profile_ && !program.stopwatch && gpu::Stopwatch::works_on(*device_)) {
            program.stopwatch =
                std::make_unique<gpu::Stopwatch>(*device_, program.dispatches.size() + 1);
        }
        program.dispatches.record(commands, program.stopwatch.get());
        if (program.stopwatch) program.stopwatch->collect(commands);
        const std::size_t counter_bytes = program.counters * word;
        commands.copy(compiler_.counters(), 0, program.readback, 0, counter_bytes);
        if (result_count > 0) {
            const gpu::BufferRange results = pages_.range(program.results.id);
            commands.copy(results.buffer, results.offset, program.readback, counter_bytes,
                          result_count * word);
        }
        program.next = device_->finish(std::move(commands));
        program.next_results = result_count;
    }

    Grid grid_;
    std::shared_ptr<gpu::Device> device_;
    std::shared_ptr<Profile> profile_;
    Pages pages_;
    KernelCompiler compiler_;
    std::optional<MultigridFields> fields_;
    std::optional<GpuMultigrid> multigrid_;
    std::vector<LoadedProgram> programs_;
    std::vector<int> counters_;  // of the last run
    std::vector<float> results_;
};

}  // namespace

std::unique_ptr<Machine> make_gpu_machine(const Grid& grid, const BackendOptions& options) {
    return std::make_unique<GpuMachine>(grid, options);
}

}  // namespace tatter::solve
