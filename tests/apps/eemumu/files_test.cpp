#include <HepMC3/LHEF.h>

#include <algorithm>

#include "apps/eemumu/files/les_houches.hpp"
#include "apps/eemumu/files/param_card.hpp"
#include "tests/apps/eemumu/samples.hpp"
#include "tests/support/scratch.hpp"
#include "tests/support/support.hpp"

namespace quartet::eemumu {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// A change to a file, and for a bad one the cause that its message must name.
struct Edit {
  std::string from, to;
  const char* cause = "";
};

class Files : public ::testing::Test {
 protected:
  std::vector<double> card_values(const std::string& text) const {
    const Model model = read_param_card(folder.write("card.dat", text));
    return {model.inverse_alpha, model.fermi_constant, model.z_mass, model.z_width};
  }

  std::vector<double> momenta(const std::string& text) const {
    std::vector<double> found;
    for (const Event<double>& event : read_les_houches(folder.write("events.lhe", text)).share) {
      for (const auto& p : event.p) found.insert(found.end(), {p.e, p.x, p.y, p.z});
    }
    return found;
  }

  const testing::Scratch folder;
  const Event<double> simple{{{5, 0, 0, 5}, {5, 0, 0, -5}, {5, 3, 0, 4}, {5, -3, 0, -4}}};
};

TEST_F(Files, CardsAreReadAsPeopleWriteThem) {
  for (const Edit& edit :
       std::vector<Edit>{{"e+0", "D+0"},
                         {"e-0", "d-0"},
                         {" ", "\t"},
                         {"\n", "\n   "},
                         {"\n", "\r\n"},
                         {"\n", "\r"},
                         {"\n", "\n\n  # a block of comment\n"},
                         {"MASS", "mass#poles"},
                         {"BLOCK MASS",
                          "\xEF\xBB\xBF"
                          "Block Mass Q= 91.0"},
                         {"# MZ", "#" + std::string(70000, '-')},
                         {"DECAY 24", " 23 2 11 -11\nBLOCK OTHER\n 23 7\n 1 7\ndecay 24"},
                         {"DECAY 24 2.047600e+00\n", "DECAY 24 Auto"},
                         {"  3 ", "  1 132.507\n 3 "}}) {
    EXPECT_THAT(card_values(replaced(plain_card, edit.from, edit.to)),
                ElementsAre(132.507, 1.16639e-5, 91.188, 2.441404))
        << edit.to.substr(0, 40);
  }
}

TEST_F(Files, BadCardsAreRefusedByName) {
  for (const Edit& edit :
       std::vector<Edit>{{"  2 1.166390e-05\n", "", "SMINPUTS 2 (GF) is missing"},
                         {"BLOCK MASS", "BLOCK MASSES", "MASS 23 (MZ) is missing"},
                         {"2.441404e+00", "Auto", "line 8: DECAY 23 (the Z's width) is 'Auto'"},
                         {"2.441404e+00", "", "DECAY 23"},
                         {"2.441404e+00", "0", "DECAY 23"},
                         {"2.441404e+00", "2441", "is not below MASS 23"},
                         {"9.118800e+01", "91,188", "MASS 23 (MZ) is '91,188'"},
                         {"9.118800e+01", "91 188", "not one number"},
                         {"9.118800e+01", "nan", "MASS 23"},
                         {"9.118800e+01", "-91", "MASS 23"},
                         {"9.118800e+01", "50", "no real W mass"},
                         {"1.166390e-05", "1.16639", "coupling"},
                         {"1.325070e+02", "0.0075", "SMINPUTS 1 (1/alpha)"},
                         {"  25 ", "  23 ", "given twice"},
                         {"MZ", std::string(1, '\0'), "not plain text"}}) {
    EXPECT_THAT(testing::error_of([&] { card_values(replaced(plain_card, edit.from, edit.to)); }),
                AllOf(StartsWith("2: "), HasSubstr(edit.cause)));
  }
}

TEST_F(Files, EventsAreReadInAnyOrderAndSpelling) {
  const std::string plain = lhe_file(lhe_event(simple));
  const auto expected = ElementsAre(5, 0, 0, 5, 5, 0, 0, -5, 5, 3, 0, 4, 5, -3, 0, -4);
  std::array<int, 4> order{0, 1, 2, 3};
  do {
    EXPECT_THAT(momenta(lhe_file(lhe_event(simple, order))), expected);
  } while (std::next_permutation(order.begin(), order.end()));
  for (const Edit& edit :
       std::vector<Edit>{{"\n", "\r\n"},
                         {"\n", "\n\n  "},
                         {"e+0", "D+0"},
                         {" ", "\t"},
                         {"\"", "'"},
                         {"<LesH", "<?xml version=\"1.0\"?>\n<LesH"},
                         {"\n", " "},
                         {"<event>", "<!-- <event>\n</event> -->\n<event>"},
                         {"<init>", "<header><![CDATA[ 1<x </init> ]]></header>\n<init>"},
                         {"3 1\n1 0", "3 999999999\n1 0"},
                         {"</event>", "<rwgt><wgt id='1></wgt></rwgt>\n</event>"},
                         {"<event>", "<event id=\"7\">"},
                         {"</event>", "# note\n<rwgt>\n<wgt id='1'> 2 </wgt>\n</rwgt>\n</event>"},
                         {"5.0000000000000000e+00 0 0 9", "5.000001 0 0 9"}}) {
    EXPECT_THAT(momenta(replaced(plain, edit.from, edit.to)), expected) << edit.to;
  }
}

TEST_F(Files, ABadEventIsRefusedByItsNumber) {
  const std::string good = lhe_event(simple);
  for (const Edit& edit :
       std::vector<Edit>{{"13 1", "15 1", "-11 11 > -15 15, not e+ e-"},
                         {"-13 1", "13 1", "not e+ e-"},
                         {"23 2", "22 1", "not e+ e-"},
                         {" 3.0000", " 3.0010", "the mu+ is off the massless shell"},
                         {"-3.0", "3.0", "not conserved"},
                         {"e+00", "e+09", "its energy"},
                         {"3.0000", "3,0000", "parse"},
                         {"<event>\n5", "<event>\n999999999", "999999999 particles"},
                         {"<event>\n5", "<event></event>\n5", "lacks some numbers"},
                         {"<event>", "<evnt>", "<event> is missing"},
                         {"<event>", "<eventgroup><event>", "groups are not supported"},
                         {"</event>\n", "", "</event> is missing"}}) {
    const std::string text = lhe_file(good + replaced(good, edit.from, edit.to).append(good));
    EXPECT_THAT(testing::error_of([&] { momenta(text); }),
                AllOf(StartsWith("2: "), HasSubstr("event 2: "), HasSubstr(edit.cause)));
  }
  EXPECT_THAT(testing::error_of([&] { momenta(lhe_file("")); }), HasSubstr("no events"));
}

TEST_F(Files, JoinedEventFilesAreReadUnlessOneIsCut) {
  const std::string one = lhe_file(lhe_event(simple));
  EXPECT_EQ(momenta(one + one).size(), 32U);
  EXPECT_THAT(testing::error_of([&] { momenta(replaced(one, "</LesHouchesEvents>", "") + one); }),
              HasSubstr("without </LesHouchesEvents>"));
}

TEST_F(Files, AnEventFileThatIsCutAnywhereIsRefused) {
  const std::string whole = lhe_file(lhe_event(simple) + lhe_event(simple));
  for (std::size_t size = 0; size + 1 < whole.size(); size += 3) {
    EXPECT_THAT(testing::error_of([&] { momenta(whole.substr(0, size)); }), StartsWith("2: "))
        << size;
  }
}

TEST_F(Files, WrittenEventsAreReadBackAndAppearOnlyWhole) {
  {
    LesHouchesWriter abandoned(folder.path("out.lhe"), {10, 1, 0.1, 0.0075});
    abandoned.add(simple);
  }
  EXPECT_THAT(folder.names(), ::testing::IsEmpty());
  LesHouchesWriter writer(folder.path("out.lhe"), {10, 1, 0.1, 0.0075});
  for (const EvaluatedEvent& point : reference_points) writer.add(point.event);
  writer.commit();
  EXPECT_EQ(momenta(folder.read("out.lhe")), momenta(reference_lhe_file()));

  LHEF::Reader reader(folder.path("out.lhe"));
  for (const EvaluatedEvent& point : reference_points) {
    ASSERT_TRUE(reader.readEvent());
    const Momentum<double>& p = point.event.p[2];
    EXPECT_THAT(reader.hepeup.IDUP, ElementsAre(-11, 11, -13, 13));
    EXPECT_THAT(reader.hepeup.PUP[2], ElementsAre(p.x, p.y, p.z, p.e, 0));
    EXPECT_EQ(reader.hepeup.MOTHUP[2], std::pair(1, 2));
    EXPECT_EQ(reader.hepeup.AQEDUP, 0.0075);
  }
  EXPECT_FALSE(reader.readEvent());
}

}  // namespace
}  // namespace quartet::eemumu
