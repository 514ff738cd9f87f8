#include "apps/stencil3d/variants/tuned/schedule.hpp"

#include <map>

#include "tests/support/support.hpp"

namespace quartet::stencil3d {
namespace {

/// Follows a time block, counting the steps that each pencil has taken. With two fields, a pencil
/// may take a step only while its neighbours have taken as many steps or one more, and only if no
/// other task of the same phase is what made that so.
class Simulation {
 public:
  explicit Simulation(const std::array<Axis, 2>& axes) : axes_(axes) {}

  void run(const TimeBlock& time_block, const Tiling& tiling) {
    for (const std::vector<Task>& tasks : time_block.phases) {
      const Steps before = steps_;
      Steps after = before;
      for (const Task& task : tasks) {
        steps_ = before;  // as if the other tasks had not started
        run(task, time_block.depth, tiling);
        for (const auto& [pencil, count] : steps_) after[pencil] = std::max(after[pencil], count);
      }
      steps_ = before;  // and as if they ran one after the other, either way round
      for (const Task& task : tasks) run(task, time_block.depth, tiling);
      steps_ = before;
      for (auto task = tasks.rbegin(); task != tasks.rend(); ++task)
        run(*task, time_block.depth, tiling);
      steps_ = after;
    }
  }

  Index steps_of(Index y, Index z) { return steps_[{y, z}]; }
  int faults() const { return faults_; }

 private:
  using Pencil = std::array<Index, 2>;
  using Steps = std::map<Pencil, Index>;

  void run(const Task& task, Index depth, const Tiling& tiling) {
    for_each_tile(task, depth, tiling, [&](Index step, Interval along_y, Interval along_z) {
      for_each_piece(axes_[1], along_z, [&](Interval zs) {
        for_each_piece(axes_[0], along_y, [&](Interval ys) { take_steps(step, ys, zs); });
      });
    });
  }

  void take_steps(Index step, Interval ys, Interval zs) {
    for (Index z = zs.begin; z < zs.end; ++z) {
      for (Index y = ys.begin; y < ys.end; ++y) take_step(step, {y, z});
    }
  }

  void take_step(Index step, const Pencil& pencil) {
    if (steps_[pencil] != step) ++faults_;
    for (int axis = 0; axis < 2; ++axis) {
      for (const Index direction : {-1, 1}) {
        const Axis& line = axes_[axis];
        Pencil neighbour = pencil;
        neighbour[axis] += direction;
        if (line.low == Side::wrap) neighbour[axis] = floor_mod(neighbour[axis], line.length);
        if (neighbour[axis] < 0 && line.low == Side::wall) continue;
        if (neighbour[axis] >= line.length && line.high == Side::wall) continue;
        if (steps_[neighbour] != step && steps_[neighbour] != step + 1) ++faults_;
      }
    }
    ++steps_[pencil];
  }

  std::array<Axis, 2> axes_;
  Steps steps_;
  int faults_ = 0;
};

Axis random_axis(testing::Dice& dice) {
  const auto end = [&] { return dice.one_of<Side>({Side::wall, Side::halo}); };
  if (dice.between(0, 2) == 0) return {dice.between(1, 24), Side::wrap, Side::wrap};
  return {dice.between(1, 24), end(), end()};
}

TEST(Schedule, EveryPencilTakesEveryStepOnceAndInAValidOrder) {
  testing::Dice dice(6);
  for (int trials = 0; trials < 300;) {
    const std::array axes{random_axis(dice), random_axis(dice)};
    const std::array parts{dice.between(1, 4), dice.between(1, 4)};
    const Index depth = dice.between(1, 6);
    if (!can_cut(axes[0], parts[0], depth) || !can_cut(axes[1], parts[1], depth)) continue;
    SCOPED_TRACE(++trials);
    Simulation simulation(axes);
    simulation.run(plan_time_block(axes, parts, depth), {dice.between(1, 5), dice.between(1, 12)});
    EXPECT_EQ(simulation.faults(), 0);
    for (Index i = 0; i < axes[0].length * axes[1].length; ++i) {
      ASSERT_EQ(simulation.steps_of(i % axes[0].length, i / axes[0].length), depth);
    }
  }
}

TEST(Schedule, TheSimulationNoticesPhasesOutOfOrder) {
  const std::array axes{Axis{12}, Axis{12}};
  TimeBlock time_block = plan_time_block(axes, {2, 2}, 3);
  std::swap(time_block.phases[1], time_block.phases[2]);
  Simulation simulation(axes);
  simulation.run(time_block, {2, 4});
  EXPECT_GT(simulation.faults(), 0);
}

}  // namespace
}  // namespace quartet::stencil3d
