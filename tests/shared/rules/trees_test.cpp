#include <fmt/core.h>
#include <gmock/gmock.h>

#include "shared/core/files.hpp"
#include "shared/rules/ai/trees/tree.hpp"
#include "shared/rules/content.hpp"
#include "tests/support/errors.hpp"

namespace sortie::testing {
namespace {

using ::testing::HasSubstr;

Content content_with(const std::string& document, const std::string& other = "<root/>") {
    const std::string toml =
        "match.player = 'a'\nagent.a.brain.tree = 'trees/a.xml'\nability.slam = {}";
    return read_content({{"pack.toml", to_bytes(as_bytes(toml))},
                         {"trees/a.xml", to_bytes(as_bytes(document))},
                         {"lib/b.xml", to_bytes(as_bytes(other))}});
}

/// The tree's one child is on line 2.
std::string document_of(const std::string& body, const std::string& beside = "") {
    return "<root main_tree_to_execute='A'><BehaviorTree ID='A'>\n" + body + "</BehaviorTree>" +
           beside + "</root>";
}

TEST(TreeFiles, EachMistakeIsNamedWithItsFileAndLine) {
    const std::string reader = "<BehaviorTree ID='B'><MoveTo goal='{target}'/></BehaviorTree>";
    for (const auto& [body, message] : std::initializer_list<std::pair<std::string, std::string>>{
             {"<Sequense/>", "Sortie has no node 'Sequense'; did you mean 'Sequence'?"},
             {"<Script code='x := 1'/>", "Sortie has no node 'Script'"},
             {"<MoveTo gaol='1;2;3'/>", "<MoveTo> has no port 'gaol'; did you mean 'goal'?"},
             {"<MoveTo ID='MoveTo' goal='1;2;3'/>", "<MoveTo> has no port 'ID'"},
             {"<MoveTo/>", "<MoveTo> needs the port 'goal'"},
             {"<MoveTo goal='5'/>", "'goal' takes the type place"},
             {"<Sleep msec='nan'/>", "'msec' takes the type number"},
             {"<Sleep msec='1' msec='2'/>", "'msec' is given twice"},
             {"<Sleep msec='{home}'/>", "'home' has the type place"},
             {"<Sleep msec='{pause}'/>", "nothing writes 'pause'"},
             {"<SubTree ID='B'/>",
              "nothing writes 'target'; in a subtree, the game's is {@target}"},
             {"<SetPlace value='1;2;3' output='{home}'/>", "'home' is kept by the game"},
             {"<Sequence><SetNumber value='1' output='{k}'/><SetBlackboard value='{home}' "
              "output_key='k'/></Sequence>",
              "'k' has the type number"},
             {"<Cast ability='slan'/>", "there is no ability 'slan'; did you mean 'slam'?"},
             {"<Shoot _skipIf='x'/>", "the script attribute '_skipIf' is not supported"},
             {"<Shoot _skip_if='x'/>", "the script attribute '_skip_if' is not supported"},
             {"<SubTree ID='B' __autoremap='1'/>",
              "'__autoremap' is not supported; write '_autoremap'"},
             {"<IfThenElse><Shoot/></IfThenElse>", "<IfThenElse> must have two or three children"},
             {"<TryCatch><Shoot/></TryCatch>", "<TryCatch> must have at least two children"},
             {"<Switch2 variable='1' case_1='1' case_2='2'><Shoot/><Shoot/></Switch2>",
              "<Switch2> must have 3 children"},
             {"<Inverter/>", "<Inverter> must have exactly one child"},
             {"<Shoot><Shoot/></Shoot>", "<Shoot> must have no children"},
             {"<Parallel success_count='2'><Shoot/></Parallel>", "<Parallel> has a count above"},
             {"<SubTree ID='A'/>", "the subtree is recursive: A > A"},
             {"<SubTree ID='C'/>", "there is no tree 'C'"}}) {
        EXPECT_THAT(error_from([&, text = body] { content_with(document_of(text, reader)); }),
                    HasSubstr("trees/a.xml:2: " + message));
    }
}

TEST(TreeFiles, AnIncludeIsFoundBesideItsFileAndOnlyInThePack) {
    const std::string library =
        "<root><include path='../trees/a.xml'/>\n\n<BehaviorTree ID='B'><SubTree "
        "ID='A'/></BehaviorTree></root>";
    EXPECT_THAT(error_from([&] {
                    content_with(
                        document_of("<SubTree ID='B'/>", "<include path='..\\lib\\b.xml'/>"),
                        library);
                }),
                HasSubstr("lib/b.xml:3: the subtree is recursive: A > B > A"));
    EXPECT_THAT(
        error_from([&] { content_with(document_of("<Shoot/>", "<include path='../../b.xml'/>")); }),
        HasSubstr("the pack has no .xml file '../b.xml'"));
}

TEST(TreeFiles, SubtreesThatMultiplyMeetTheLimitOnNodes) {
    std::string doubling = "<BehaviorTree ID='T25'><Shoot/></BehaviorTree>";
    for (int level = 0; level < 25; ++level) {
        doubling += fmt::format(
            "<BehaviorTree ID='T{0}'><Sequence><SubTree ID='T{1}'/><SubTree "
            "ID='T{1}'/></Sequence></BehaviorTree>",
            level, level + 1);
    }
    EXPECT_THAT(error_from([&] { content_with(document_of("<SubTree ID='T0'/>", doubling)); }),
                HasSubstr("a tree may have 1024 nodes"));
}

TEST(TreeFiles, OneAsAnEditorSavesItLoads) {
    const std::string model = node_model();
    const std::size_t start = model.find("<TreeNodesModel>");
    const Content content = content_with(
        "\xef\xbb\xbf" +
        document_of("<Action ID='MoveTo' goal=' 1; 2; 3' within='' speed='1.0' _description='x'/>",
                    model.substr(start, model.find("</root>") - start)));
    EXPECT_EQ(
        content.agent.definitions[0].brain.compiled.value->nodes.at(0).arguments[0].literal.place,
        (Vec3{1, 2, 3}));
    EXPECT_THAT(model, HasSubstr(R"(<output_port name="output" type="place" />)"));
}

/// Compiles the tree of an agent whose `brain.tree` is `path`, in a pack with these files.
Tree tree_from(const std::string& path, const std::map<std::string, std::string>& files) {
    const std::string toml = "match.player = 'a'\nagent.a.brain.tree = '" + path + "'";
    Pack pack{{"pack.toml", to_bytes(as_bytes(toml))}};
    for (const auto& [name, text] : files) pack[name] = to_bytes(as_bytes(text));
    return *read_content(pack).agent.definitions[0].brain.compiled.value;
}

constexpr const char* nap_tree = "<BehaviorTree ID='Nap'><Sleep msec='{ms}'/></BehaviorTree>";
constexpr const char* nap_model =
    "<TreeNodesModel><SubTree ID='Nap'><input_port name='ms' "
    "default='250'/></SubTree></TreeNodesModel>";

TEST(TreeFiles, AnEditorsNotesBlanksAndPaddingChangeNothing) {
    const Tree tree = tree_from(
        "a.xml",
        {{"a.xml",
          document_of(
              "<Sequence _uid='1' _skipIf=''><SubTree ID='Nap' ms=' ' _collapsed='true'/><Face "
              "at=' {@home} '/><Hold button=' crouch '/></Sequence>",
              std::string{nap_tree} + nap_model)}});
    EXPECT_EQ(tree.board.at(0).number, 250);
    EXPECT_EQ(tree.nodes.at(3).arguments[0].source, Source::game);
}

TEST(TreeFiles, WithNoMainTreeNamedItIsTheOneThatNoOtherCalls) {
    const std::string trees =
        std::string{nap_tree} + "<BehaviorTree ID='Top'><SubTree ID='Nap' ms='5'/></BehaviorTree>";
    EXPECT_EQ(tree_from("a.xml", {{"a.xml", "<root>" + trees + "</root>"}}).labels.at(0).name,
              "Nap");
    const std::string spare = "<BehaviorTree ID='Spare'><Shoot/></BehaviorTree>";
    EXPECT_THAT(
        error_from([&] { tree_from("a.xml", {{"a.xml", "<root>" + trees + spare + "</root>"}}); }),
        HasSubstr("needs a main_tree_to_execute, to choose among: Spare, Top"));
}

TEST(TreeFiles, AProjectSuppliesWhatItsFilesLack) {
    std::map<std::string, std::string> files{
        {"ai/guard.xml",
         "<root><BehaviorTree ID='Guard'><SubTree ID='Nap' ms=''/></BehaviorTree></root>"},
        {"ai/lib/nap.xml", fmt::format("<root>{}</root>", nap_tree)},
        {"ai/game.btproj", fmt::format("<root project_name='Game'><include "
                                       "path='guard.xml'/><include path='./lib/nap.xml'/>{}</root>",
                                       nap_model)},
        {"other.btproj", "<root><BehaviorTree ID='Nap'><Shoot/></BehaviorTree></root>"}};
    for (const char* path : {"ai/guard.xml", "ai/game.btproj"}) {
        const Tree tree = tree_from(path, files);
        EXPECT_EQ(tree.labels.at(1).file, "ai/lib/nap.xml");
        EXPECT_EQ(tree.board.at(0).number, 250);
    }

    files["ai/game.btproj"] = "<root";
    EXPECT_THAT(error_from([&] { tree_from("ai/guard.xml", files); }),
                HasSubstr("ai/game.btproj:1"));
    files["ai/guard.xml"] = document_of("<Shoot/>");
    EXPECT_EQ(tree_from("ai/guard.xml", files).nodes.size(), 1U);
}

TEST(TreeFiles, ThePageListsEveryNodeAsTheLoaderKnowsIt) {
    const std::string page{as_text(read_file("docs/behaviour-trees.md", 1U << 20U))};
    for (const NodeSpec& spec : node_specs()) {
        std::string ports;
        for (const PortSpec& port : spec.ports) {
            ports += fmt::format("{}`{}{}{}`", ports.empty() ? "" : ", ", port.name,
                                 port.otherwise.empty() ? "" : "=", port.otherwise);
        }
        const std::string row = fmt::format("| `{}` | {} | {}", spec.name, ports, spec.summary);
        EXPECT_TRUE(page.find(row) != std::string::npos) << "the page lacks: " << row;
    }
}

}  // namespace
}  // namespace sortie::testing
