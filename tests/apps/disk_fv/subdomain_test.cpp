#include "apps/disk_fv/variants/subdomain.hpp"

#include <map>

#include "apps/disk_fv/variants/tuned/schedule.hpp"
#include "tests/support/support.hpp"

namespace quartet::disk_fv {
namespace {

TEST(Disk, SpansHoldTheCellsWhoseCentresAreInTheCircle) {
  for (const Index nz : {1, 2, 3, 4, 17, 64, 361, 1025, 999'999, 1'000'000}) {
    const Disk disk(nz);
    for (Index y = 0; y < nz; y += 1 + nz / 2000) {
      const auto inside = [&](Index x) {
        return (2 * x + 1 - nz) * (2 * x + 1 - nz) + (2 * y + 1 - nz) * (2 * y + 1 - nz) <= nz * nz;
      };
      const Interval span = disk.span(y);
      ASSERT_TRUE(inside(span.begin) && inside(span.end - 1) && !inside(span.begin - 1) &&
                  !inside(span.end))
          << nz << " " << y;
    }
  }
}

TEST(Disk, LowRanksTakeTheRemainder) {
  const Disk disk(17);  // 225 cells
  for (const auto& [part, begin, end] :
       {Index3{0, 0, 57}, Index3{1, 57, 113}, Index3{3, 169, 225}}) {
    EXPECT_EQ(disk.block(static_cast<int>(part), 4).begin, begin);
    EXPECT_EQ(disk.block(static_cast<int>(part), 4).end, end);
  }
}

TEST(Subdomain, ARankHoldsLittleMoreThanItsShare) {
  const Disk disk(4097);
  EXPECT_LT(Subdomain(disk, 0, 1, 32, 8).size(), disk.cells() * 101 / 100);
  EXPECT_LT(Subdomain(disk, 1, 4, 32, 8).size(), disk.cells() / 4 * 110 / 100);
}

TEST(Subdomain, EverySendMeetsAReceiveAndEveryRowIsReportedOnce) {
  testing::Dice dice(6);
  for (int trial = 0; trial < 200; ++trial) {
    const Disk disk(dice.between(1, 40));
    const auto ranks = static_cast<int>(dice.between(1, std::min<Index>(disk.cells(), 30)));
    const Index depth = dice.between(1, 9);
    const auto lanes = dice.one_of<Index>({0, 1, 8});
    std::map<std::pair<int, int>, Index> sent;
    std::map<std::pair<int, int>, Index> received;
    Index next_row = 0;
    for (int rank = 0; rank < ranks; ++rank) {
      const Subdomain subdomain(disk, rank, ranks, depth, lanes);
      for (const Segment& out : subdomain.sends()) sent[{rank, out.peer}] = out.positions.size();
      for (const Segment& in : subdomain.receives())
        received[{in.peer, rank}] = in.positions.size();
      ASSERT_EQ(subdomain.reported_rows().begin, next_row);
      next_row = subdomain.reported_rows().end;
    }
    EXPECT_EQ(sent, received);
    EXPECT_EQ(next_row, disk.nz());
  }
}

/// The step of the value that each of the two fields holds in each row.
class Levels {
 public:
  explicit Levels(const Subdomain& subdomain)
      : subdomain_(subdomain), steps_(subdomain.disk().nz(), {-1, -1}) {}

  void load(const Interval& rows) {
    for (Index y = rows.begin; y < rows.end; ++y) steps_[y][0] = std::max<Index>(steps_[y][0], 0);
  }

  void advance(const Trapezoid& trapezoid) {
    const Interval grid = subdomain_.disk().rows();
    for (Index step = 0; step < subdomain_.depth(); ++step) {
      const Interval rows = trapezoid.at(step).within(grid);
      for (Index y = rows.begin; y < rows.end; ++y) {
        for (const Index read : {y - 1, y, y + 1}) {
          ASSERT_TRUE(!grid.contains(read) || steps_[read][step % 2] == step) << y << " " << step;
        }
        ASSERT_LT(steps_[y][1 - step % 2], step + 1) << "computed twice";
        steps_[y][1 - step % 2] = step + 1;
      }
    }
  }

  Index newest(Index y) const { return std::max(steps_[y][0], steps_[y][1]); }

 private:
  const Subdomain& subdomain_;
  std::vector<std::array<Index, 2>> steps_;
};

TEST(Schedule, TrapezoidsFindWhatTheyNeedInEitherOrder) {
  testing::Dice dice(7);
  for (int trial = 0; trial < 500; ++trial) {
    const Disk disk(dice.between(3, 300));
    const auto ranks = static_cast<int>(dice.between(1, 6));
    const Subdomain subdomain(disk, static_cast<int>(dice.between(0, ranks - 1)), ranks,
                              dice.between(1, 20), 1);
    const Schedule schedule = make_schedule(subdomain, static_cast<int>(dice.between(1, 12)));
    Levels levels(subdomain);
    const auto run = [&](std::vector<Trapezoid> trapezoids) {
      if (trial % 2 == 1) std::reverse(trapezoids.begin(), trapezoids.end());
      for (const Trapezoid& trapezoid : trapezoids) levels.advance(trapezoid);
    };
    levels.load(subdomain.inner_rows(0));
    run(schedule.shrinking);
    run(schedule.growing);
    levels.load(subdomain.held_rows());
    run(schedule.edges);
    for (Index y = subdomain.own_rows().begin; y < subdomain.own_rows().end; ++y) {
      ASSERT_EQ(levels.newest(y), subdomain.depth());
    }
  }
}

}  // namespace

}  // namespace quartet::disk_fv
