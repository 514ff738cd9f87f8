#include "apps/disk_fv/layout.hpp"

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

TEST(Layout, ARankHoldsLittleMoreThanItsShare) {
  const Disk disk(4097);
  EXPECT_LT(Layout(disk, 0, 1, 32, 8).size(), disk.cells() * 101 / 100);
  EXPECT_LT(Layout(disk, 1, 4, 32, 8).size(), disk.cells() / 4 * 110 / 100);
}

TEST(Layout, EverySendMeetsAReceiveAndEveryRowIsReportedOnce) {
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
      const Layout layout(disk, rank, ranks, depth, lanes);
      const Segments segments = layout.exchange();
      for (const Segment& out : segments.sends) sent[{rank, out.peer}] = out.length;
      for (const Segment& in : segments.receives) received[{in.peer, rank}] = in.length;
      ASSERT_EQ(layout.reported_rows().begin, next_row);
      next_row = layout.reported_rows().end;
    }
    EXPECT_EQ(sent, received);
    EXPECT_EQ(next_row, disk.nz());
  }
}

/// The step of the value that each of the two fields holds in each row.
class Levels {
 public:
  explicit Levels(const Layout& layout) : layout_(layout), steps_(layout.disk().nz(), {-1, -1}) {}

  void load(const Interval& rows) {
    for (Index y = rows.begin; y < rows.end; ++y) steps_[y][0] = std::max<Index>(steps_[y][0], 0);
  }

  void advance(const Zone& zone) {
    const Interval grid = layout_.disk().rows();
    for (Index step = 0; step < layout_.depth(); ++step) {
      const Interval rows = zone.at(step).within(grid);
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
  const Layout& layout_;
  std::vector<std::array<Index, 2>> steps_;
};

TEST(Schedule, ZonesFindWhatTheyNeedInEitherOrder) {
  testing::Dice dice(7);
  for (int trial = 0; trial < 500; ++trial) {
    const Disk disk(dice.between(3, 300));
    const auto ranks = static_cast<int>(dice.between(1, 6));
    const Layout layout(disk, static_cast<int>(dice.between(0, ranks - 1)), ranks,
                        dice.between(1, 20), 1);
    const Schedule schedule = make_schedule(layout, static_cast<int>(dice.between(1, 12)));
    Levels levels(layout);
    const auto run = [&](std::vector<Zone> zones) {
      if (trial % 2 == 1) std::reverse(zones.begin(), zones.end());
      for (const Zone& zone : zones) levels.advance(zone);
    };
    levels.load(layout.inner_rows(0));
    run(schedule.cores);
    run(schedule.seams);
    levels.load(layout.held_rows());
    run(schedule.edges);
    for (Index y = layout.own_rows().begin; y < layout.own_rows().end; ++y) {
      ASSERT_EQ(levels.newest(y), layout.depth());
    }
  }
}

}  // namespace

}  // namespace quartet::disk_fv
