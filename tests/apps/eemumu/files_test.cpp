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
using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using ::testing::StartsWith;

/// A change to a file, and for a bad one the cause that its message must name.
struct Edit {
  std::string from, to;
  const char* cause = "";
};

std::vector<double> values_of(const Model& model) {
  return {model.inverse_alpha, model.fermi_constant, model.z_mass, model.z_width};
}

std::vector<double> card_values(const std::string& text) {
  TextReader reader = reader_of(text);
  return values_of(read_param_card(reader, "card.dat"));
}

FileEvents events_in(const std::string& text, const std::optional<Model>& chosen = {}) {
  TextReader reader = reader_of(text);
  return read_les_houches(reader, "events.lhe", chosen);
}

std::vector<double> momenta(const std::string& text) {
  std::vector<double> found;
  for (const Event<double>& event : events_in(text).share) {
    for (const auto& p : event.p) found.insert(found.end(), {p.e, p.x, p.y, p.z});
  }
  return found;
}

constexpr Event<double> simple{{{5, 0, 0, 5}, {5, 0, 0, -5}, {5, 3, 0, 4}, {5, -3, 0, -4}}};

TEST(Files, CardsAreReadAsPeopleWriteThem) {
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
                         {"  25 1.25", "  24 unknown\n  25 1.25"},
                         {"  3 ", "  4 91.0\n  3 "},
                         {"  3 ", "  1 132.507\n 3 "}}) {
    EXPECT_THAT(card_values(replaced(plain_card, edit.from, edit.to)),
                ElementsAre(132.507, 1.16639e-5, 91.188, 2.441404))
        << edit.to.substr(0, 40);
  }
}

TEST(Files, CardsOfOtherSchemesGiveTheSameModel) {
  const std::string z_mass = "Block MASS\n 23 91.188\n";
  const std::string masses = z_mass + " 24 80.41900244575616\n";
  for (const std::string& card :
       {std::string("Block SMINPUTS\n 1 132.507\n 2 1.16639e-5\n 4 91.188\n"),
        z_mass + "Block SMINPUTS\n 1 7.546771114e-3\n 2 1.16639e-5\n",
        masses + "Block SMINPUTS\n 1 80.41900\n 2 1.16639e-5\n",
        masses + "Block SMINPUTS\n 2 1.16639e-5\n", masses + "Block SMINPUTS\n 1 132.507\n"}) {
    EXPECT_THAT(
        card_values(card + "DECAY 23 2.441404"),
        ElementsAre(DoubleNear(132.507, 1e-7), DoubleNear(1.16639e-5, 1e-15), 91.188, 2.441404))
        << card;
  }
}

TEST(Files, BadCardsAreRefusedByName) {
  for (const Edit& edit : std::vector<Edit>{
           {"  2 1.166390e-05\n", "", "SMINPUTS 2 (GF) is missing"},
           {"BLOCK MASS", "BLOCK MASSES", "MASS 23 (MZ) is missing"},
           {"2.441404e+00", "Auto", "line 8: DECAY 23 (the Z's width) is 'Auto'"},
           {"2.441404e+00", "", "DECAY 23"},
           {"2.441404e+00", "0", "DECAY 23"},
           {"2.441404e+00", "2441", "is not below MZ"},
           {"9.118800e+01", "91,188", "MASS 23 (MZ) is '91,188'"},
           {"9.118800e+01", "91 188", "not one number"},
           {"9.118800e+01", "nan", "MASS 23"},
           {"9.118800e+01", "-91", "MASS 23"},
           {"9.118800e+01", "50", "no real W mass"},
           {"1.166390e-05", "1.16639", "coupling"},
           {"1.325070e+02", "-137", "SMINPUTS 1 (1/alpha)"},
           {"1.325070e+02", "80.387", "SMINPUTS 1 is 80.387, which is not 1/alpha"},
           {"BLOCK SMINPUTS", "BLOCK INPUTS", "SMINPUTS 2 (GF) are missing"},
           {"BLOCK SMINPUTS\n  1 1.325070e+02", " 24 100\nBLOCK SMINPUTS", "MASS 24 (MW) is 100"},
           {"  25 ", "  23 ", "given twice"},
           {"MZ", std::string(1, '\0'), "not plain text"}}) {
    EXPECT_THAT(testing::error_of([&] { card_values(replaced(plain_card, edit.from, edit.to)); }),
                AllOf(StartsWith("2: "), HasSubstr(edit.cause)));
  }
}

TEST(Files, EventsAreReadInAnyOrderAndSpelling) {
  const std::string plain = lhe_file(lhe_event(simple));
  const auto expected =
      Pointwise(DoubleNear(1e-14), {5, 0, 0, 5, 5, 0, 0, -5, 5, 3, 0, 4, 5, -3, 0, -4});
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
                         {"<event>\n5 1 1.0 91.0 0.0075 0.118\n",
                          "<event>\n7 1 1.0 91.0 0.0075 0.118\n"
                          "11 -9 0 0 0 0 0 0 -6 6 0 0 9\n22 1 1 0 0 0 0 0 -1 1 0 0 9\n"}}) {
    EXPECT_THAT(momenta(replaced(plain, edit.from, edit.to)), expected) << edit.to;
  }
}

TEST(Files, ABadEventIsRefusedByItsNumber) {
  const std::string good = lhe_event(simple);
  for (const Edit& edit :
       std::vector<Edit>{{"13 1", "15 1", "-11 11 > -15 15, not e+ e-"},
                         {"-13 1", "13 1", "not e+ e-"},
                         {"23 2", "22 1", "not e+ e-"},
                         {" 3.0000", " 3.0010", "the mu+ is off shell"},
                         {" 3.0000", " 2.9900", "the mu+ is off shell"},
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

TEST(Files, JoinedEventFilesAreReadUnlessOneIsCut) {
  const std::string one = lhe_file(lhe_event(simple));
  EXPECT_EQ(momenta(one + one).size(), 32U);
  EXPECT_THAT(testing::error_of([&] { momenta(replaced(one, "</LesHouchesEvents>", "") + one); }),
              HasSubstr("without </LesHouchesEvents>"));
}

TEST(Files, AnEventFileBringsItsOwnCard) {
  const std::string own = lhe_file(lhe_event(simple), lep_card);
  const auto lep_values = ElementsAre(127.9, 1.16637e-5, 91.1876, 2.4952);
  for (const Edit& edit : std::vector<Edit>{{"\n", "\r\n"},
                                            {"<slha>\n", "  <slha file='card.dat'>"},
                                            {"<slha>", "<slha />\n<slha>"},
                                            {"127.9", "127.9 # 1 < 2 [</a>]"},
                                            {"Block MASS", "<!--\n 1 137\n-->Block MASS"},
                                            {"<header>", "<header><!-- <slha>Block</slha> -->"},
                                            {lep_card, std::string("<![CDATA[") + lep_card + "]]>"},
                                            {"\n</slha>", "</slha>"}}) {
    EXPECT_THAT(values_of(events_in(replaced(own, edit.from, edit.to)).model), lep_values)
        << edit.to;
  }
  EXPECT_THAT(values_of(events_in(own + own).model), lep_values);
  EXPECT_EQ(events_in(lhe_file(lhe_event(simple), "# none\n")).model, Model{});

  const std::string joined = own + lhe_file(lhe_event(simple));
  const std::string unusable = replaced(own, "2.4952", "Auto");
  EXPECT_THAT(testing::error_of([&] { events_in(joined); }),
              AllOf(HasSubstr("event 2: "), HasSubstr("another card")));
  EXPECT_THAT(testing::error_of([&] { events_in(unusable); }),
              AllOf(HasSubstr("<slha> card, line 7: DECAY 23"), HasSubstr("--param-card")));
  const Model chosen{130, 1.2e-5, 90, 2};
  for (const std::string& text : {own, joined, unusable})
    EXPECT_EQ(events_in(text, chosen).model, chosen);
}

TEST(Files, AnEventFileThatIsCutAnywhereIsRefused) {
  const std::string whole = lhe_file(lhe_event(simple) + lhe_event(simple), lep_card);
  for (std::size_t size = 0; size + 1 < whole.size(); size += 3) {
    EXPECT_THAT(testing::error_of([&] { momenta(whole.substr(0, size)); }), StartsWith("2: "))
        << size;
  }
}

TEST(Files, WrittenEventsAreReadBackAndAppearOnlyWhole) {
  const testing::Scratch folder;
  const RunHeader header{10, 1, 0.1, {400 / 3.0, 1.2e-5, 90, 2}};
  const auto fail_midway = [](const EventSink& write) {
    write(simple);
    throw bad_input("no more events");
  };
  EXPECT_THROW(write_les_houches(folder.path("out.lhe"), header, fail_midway), Error);
  EXPECT_THAT(folder.names(), ::testing::IsEmpty());
  write_les_houches(folder.path("out.lhe"), header, [](const EventSink& write) {
    for (const EvaluatedEvent& point : reference_points) write(point.event);
  });
  EXPECT_EQ(momenta(folder.read("out.lhe")), momenta(reference_lhe_file()));
  EXPECT_EQ(events_in(folder.read("out.lhe")).model, header.model);

  LHEF::Reader reader(folder.path("out.lhe"));
  for (const EvaluatedEvent& point : reference_points) {
    ASSERT_TRUE(reader.readEvent());
    const Momentum<double>& p = point.event.p[2];
    EXPECT_THAT(reader.hepeup.IDUP, ElementsAre(-11, 11, -13, 13));
    EXPECT_THAT(reader.hepeup.PUP[2], ElementsAre(p.x, p.y, p.z, p.e, 0));
    EXPECT_EQ(reader.hepeup.MOTHUP[2], std::pair(1, 2));
    EXPECT_DOUBLE_EQ(reader.hepeup.AQEDUP, 0.0075);
  }
  EXPECT_FALSE(reader.readEvent());
}

}  // namespace
}  // namespace quartet::eemumu
