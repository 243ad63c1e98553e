#include "tests/readers/warnings.h"

/* The edges start on line 2. */
#define GRAPHML(keys, direction, edges)                                                            \
    "<graphml xmlns='http://graphml.graphdrawing.org/xmlns'>" keys                                 \
    "<graph edgedefault='" direction "'><node id='y'/><node id='x'/>\n" edges "</graph></graphml>"
#define KEY(id, name, type)                                                                        \
    "<key id='" id "' for='edge' attr.name='" name "' attr.type='" type "'/>"
#define EDGE(data) "<edge source='x' target='y'>" data "</edge>\n"
#define DATA(key, value) "<data key='" key "'>" value "</data>"
#define WEIGHTED(type, value) GRAPHML(KEY("k", "weight", type), "directed", EDGE(DATA("k", value)))
#define GML(edges) "graph [ directed 1 node [ id 8 ] node [ id 3 ]\n" edges " ]"

TEST(graphml_weights_are_exact_or_refused)
{
    READS(WEIGHTED("double", "2.5"), "y|x: x>y=2.5", 0);
    READS(WEIGHTED("double", "INF"), "y|x:", 0);
    READS(WEIGHTED("string", "\n 9007199254740993\n"), "y|x: x>y=9007199254740993", 0);
    READS(GRAPHML(
              "<key id='k' for='edge' attr.name='cost' attr.type='int'><default>4</default></key>",
              "directed", EDGE("")),
          "y|x: x>y=4", 0);
    READS(WEIGHTED("long", "9007199254740993"), "y|x: x>y=9007199254740993", 0);
    READS(WEIGHTED("double", "<![CDATA[2]]>&#46;5"), "y|x: x>y=2.5", 0);
    REFUSES("<!DOCTYPE graphml SYSTEM 'none'>" WEIGHTED("double", "1&half;"), "the entity \"half\"",
            0);
    REFUSES(WEIGHTED("boolean", "1"), "cannot be the weight", 0);
    REFUSES(WEIGHTED("string", "3 km"), ":2: the weight \"3 km\"", 0);
    REFUSES(WEIGHTED("double", "3 km"), ":2: the weight \"3 km\"", 0);
    REFUSES(WEIGHTED("double", ""), "missing", .weight = "weight");
    REFUSES(GRAPHML(KEY("k", "cost", "int"), "directed", EDGE(DATA("k", "1")) EDGE("")),
            ":3: the weight is missing: this edge has no \"cost\"", 0);
}

TEST(graphml_attributes_are_chosen_like_columns)
{
    static const char two[] = GRAPHML(KEY("k", "fare", "int") KEY("l", "km", "double"), "directed",
                                      EDGE(DATA("k", "1") DATA("l", "7")));
    REFUSES(two, "1 \"fare\", 2 \"km\"; choose it with --weight", 0);
    READS(two, "y|x: x>y=7", .weight = "km");
    READS(two, "y|x: x>y=1", .unweighted = true);
    READS(GML("edge [ source 3 target 8 weight 1 lanes 4 ]"), "8|3: 3>8=1", 0);
    REFUSES(GML("edge [ source 3 target 8 weight 1 length 4 ]"), "the weight is ambiguous", 0);
}

TEST(graphml_edges_keep_their_own_direction)
{
    READS(GRAPHML("", "directed", "<edge source='x' target='y' directed='false'/>"),
          "y|x: y>x=1 x>y=1", 0);
    READS(GRAPHML("", "undirected", "<edge source='x' target='y' directed='true'/>"), "y|x: x>y=1",
          0);
    READS(GRAPHML("", "undirected", EDGE("")), "y|x: x>y=1", .direction = DIRECTION_DIRECTED);
    READS(GRAPHML("", "directed", "<edge source='x' target='a&amp;b'/><node id='a&amp;b'/>"),
          "y|x|a&b: x>a&b=1", 0);
}

TEST(graphml_that_is_no_plain_graph_is_refused)
{
    REFUSES(GRAPHML("", "directed", EDGE(DATA("k", "2"))), ":2: no key \"k\"", 0);
    REFUSES(GRAPHML("", "directed", "<node id='z'><graph/></node>"), ":2: a second or nested", 0);
    REFUSES(GRAPHML("", "directed", "<hyperedge/>"), ":2: a hyperedge", 0);
    REFUSES(GRAPHML("", "directed", "<node id='x'/>"), "declared twice", 0);
    REFUSES(GRAPHML("", "directed", "<edge source='x' target='z'/>"), "no node has the id \"z\"",
            0);
    REFUSES("<graphml><graph edgedefault='directed'><node id='a'/>", "export it again", 0);
    REFUSES("", "the file is empty", .format = "graphml");
    REFUSES("<?xml version='1.0'?><gexf/>", "root \"gexf\"", 0);
}

TEST(gml_is_undirected_unless_it_says)
{
    static const char text[] = "Creator \"x\"\ngraph\n[ node [ id 7 ] node [ id 2 ]\n"
                               "edge [ source 2 target 7 value 1.25E-1 ] ]";
    READS(text, "7|2: 7>2=0.125 2>7=0.125", 0);
    READS(text, "7|2: 2>7=0.125", .direction = DIRECTION_DIRECTED);
    READS("graph [ node [ id 7 ] node [ id 2 ] edge [ source 7 target 2 ] ]", "7|2: 7>2=1",
          .direction = DIRECTION_DIRECTED);
}

TEST(gml_labels_count_where_all_are_distinct)
{
    READS("graph [ node [ id 1 label \"K&#246;ln ]\" ] node [ label \"a&amp;b\" id 2 ] ]",
          "Köln ]|a&b:", 0);
    READS("graph [ node [ id 1 label \"a\" ] node [ id 2 label \"a\" ] ]", "1|2:", 0);
    READS("graph [ node [ id 1 label \"a\" ] node [ id 2 graphics [ label \"b\" ] ] ]", "1|2:", 0);
}

TEST(gml_weights_are_exact_or_refused)
{
    READS(GML("edge [ source 8 target 3 weight 9007199254740993 ]"
              "edge [ weight \"4\" source 3 target 8 ]"),
          "8|3: 8>3=9007199254740993 3>8=4", 0);
    REFUSES(GML("edge [ source 8 target 3 weight 1 ]\nedge [ source 3 target 8 ]"),
            ":3: the weight is missing", 0);
    REFUSES(GML("edge [ source 8 target 3 weight 1 weight 2 ]"), "twice", 0);
    REFUSES(GML("edge [ source 8 target 4 ]"), ":2: no node has the id \"4\"", 0);
    REFUSES(GML("") GML(""), "a second graph", 0);
    REFUSES("graph [ node [ id 1 ]", "not valid GML", 0);
}

TEST(graphml_expands_only_its_own_entities)
{
#define DEFINING(entities) "<!DOCTYPE graphml [" entities "]>"
    READS(DEFINING("<!ENTITY a '2'><!ENTITY b '&a;.5'>") WEIGHTED("double", "1&b;"),
          "y|x: x>y=12.5", 0);
    READS(DEFINING("<!ENTITY x 'x'><!ENTITY e \"<edge source='&x;' target='y'/>\">")
              GRAPHML("", "directed", "&e;"),
          "y|x: x>y=1", 0);
    REFUSES(DEFINING("<!ENTITY a '&a;'>") WEIGHTED("double", "&a;"), "XML", 0);
    REFUSES("<!DOCTYPE graphml SYSTEM 'none'>" GRAPHML("", "directed", "<node id='z&half;'/>"),
            ":2: the entity \"half\" is external or undefined", 0);
}

TEST(graphml_loads_no_other_file)
{
    char path[] = "/tmp/apsp-entities-XXXXXX", text[1024];
    FILE *file = fdopen(mkstemp(path), "w");
    fputs("<!ENTITY a '7'>", file);
    fclose(file);
    static const char *const doctypes[][2] = {
        {"[<!ENTITY a SYSTEM '", "'>]"}, {"[<!ENTITY % p SYSTEM '", "'>%p;]"}, {"SYSTEM '", "'"}};
    for (size_t i = 0; i < COUNT_OF(doctypes); i++) {
        sprintf(text, "<!DOCTYPE graphml %s%s%s>" WEIGHTED("double", "&a;"), doctypes[i][0], path,
                doctypes[i][1]);
        check_refusal(text, strlen(text), i == 1 ? "" : "is external or undefined",
                      (read_options){0});
    }
    remove(path);
}

TEST(graphml_entities_cannot_expand_without_end)
{
    static char text[64 << 10];
    char *end = stpcpy(text, "<!DOCTYPE graphml [<!ENTITY a '");
    end = stpcpy((char *)memset(end, ' ', 20000) + 20000, "'>]><graphml>");
    for (int i = 0; i < 10000; i++)
        end = stpcpy(end, "&a;");
    stpcpy(end, "</graphml>");
    check_refusal(text, strlen(text), "entities expand past the limit", (read_options){0});
}

TEST(graphml_passes_over_other_namespaces)
{
    READS(GRAPHML("", "directed", "<v:edge xmlns:v='urn:v' source='x' target='y'/>"), "y|x:", 0);
    READS(GRAPHML("", "directed", "<v:view xmlns:v='urn:v'>" EDGE("") "</v:view>"), "y|x:", 0);
    READS(GRAPHML("", "directed", "<node xmlns='urn:v' id='z'/>" EDGE("")), "y|x: x>y=1", 0);
    READS("<g:graphml xmlns:g='http://graphml.graphdrawing.org/xmlns'><g:graph "
          "edgedefault='directed'><g:node id='a'/></g:graph></g:graphml>",
          "a:", 0);
}

TEST(gml_strings_have_entities)
{
#define LABELLED(text) "graph [ node [ id 1 label \"" text "\" ] ]"
    READS(LABELLED("&Uuml;&uuml;&#252;&#xFC;&euro;&quot;&apos;"), "Üüüü€\"':", 0);
    READS(LABELLED("R&D; &amp;lt; &#0; &#x110000; &; &uuml"),
          "R&D; &lt; &#0; &#x110000; &; &uuml:", 0);
}

TEST(graphml_keys_count_by_name_and_use)
{
    READS(GRAPHML(KEY("k", "cost", "int") KEY("l", "km", "int"), "directed", EDGE(DATA("l", "7"))),
          "y|x: x>y=7", 0);
    READS(GRAPHML(KEY("k", "cost", "int") KEY("l", "km", "int"), "directed",
                  EDGE(DATA("k", "NaN") DATA("l", "7"))),
          "y|x: x>y=7", 0);
    READS(GRAPHML("<key id='k' attr.name='weight'/>", "directed", EDGE(DATA("k", "2"))),
          "y|x: x>y=2", 0);
    READS(GRAPHML("<key id='weight' for='edge'/>", "directed", EDGE(DATA("weight", "2"))),
          "y|x: x>y=2", 0);
#define TWO_KEYS(edges)                                                                            \
    GRAPHML(KEY("k", "weight", "long") KEY("l", "weight", "double"), "directed", edges)
    READS(TWO_KEYS(EDGE(DATA("k", "3")) EDGE(DATA("l", "2.5"))), "y|x: x>y=2.5", 0);
    REFUSES(TWO_KEYS(EDGE(DATA("k", "3") DATA("l", "2.5"))), "has \"weight\" twice", 0);
    REFUSES(GRAPHML(KEY("k", "a", "int") KEY("k", "b", "int"), "directed", ""),
            "two keys have the id", 0);
}

TEST(an_attribute_that_wins_late_has_no_values_of_its_rival)
{
    REFUSES(GML("edge [ source 8 target 3 km 4 ]\nedge [ source 3 target 8 cost 2 ]"),
            ":2: the weight is missing", 0);
    REFUSES(GML("edge [ source 8 target 3 km \"far\" ]\nedge [ source 3 target 8 km 2 ]"),
            ":2: the weight \"far\" is not a number", 0);
    READS(GML("edge [ source 8 target 3 KM 4 km 5 ]"), "8|3: 8>3=5", .weight = "km");
}

TEST(ids_and_captions_are_no_weights)
{
    READS(GRAPHML(KEY("s", "SUID", "long") KEY("n", "shared name", "string")
                      KEY("m", "km", "double"),
                  "directed", EDGE(DATA("s", "71") DATA("n", "61 (pp) 62") DATA("m", "4"))),
          "y|x: x>y=4", 0);
    READS(GML("edge [ root_index -4 source 8 target 3 ]"), "8|3: 8>3=1", 0);
}

TEST(unweighted_edges_beside_other_numbers_are_refused)
{
#define CAPTIONED(text) GML("edge [ source 8 target 3 label \"" text "\" ]")
    REFUSES(CAPTIONED("5"), "\"label\" holds numbers", 0);
    READS(CAPTIONED("5"), "8|3: 8>3=1", .unweighted = true);
    NEVER_WARNS(CAPTIONED("road 5"), 0);
    REFUSES(GML("edge [ source 8 target 3 ] edge [ source 3 target 8 km \"7\" ]"), "--unweighted",
            0);
    READS(GML("edge [ id 0 source 8 target 3 value 1.0 km 7 ]"), "8|3: 8>3=1", 0);
    NEVER_WARNS(GML("edge [ id 0 source 8 target 3 value 1.0 year 1999 ]"), 0);
    NEVER_WARNS(GML("edge [ source 8 target 3 value 2 km 7 ]"), 0);
}

TEST(yed_gives_captions_and_groups)
{
    static const char text[] =
        "<graphml xmlns:y='y'><key id='n' for='node' yfiles.type='nodegraphics'/>"
        "<key id='e' for='edge' yfiles.type='edgegraphics'/><graph edgedefault='directed'>"
        "<node id='g' yfiles.foldertype='group'><data "
        "key='n'><y:NodeLabel>town</y:NodeLabel></data>"
        "<graph edgedefault='directed'><node id='g::a'><data "
        "key='n'><y:NodeLabel>mill<y:M>2</y:M></y:NodeLabel></data></node></graph></node>"
        "<edge source='g::a' target='g'><data "
        "key='e'><y:EdgeLabel>5</y:EdgeLabel></data></edge></graph></graphml>";
    READS(text, "town|mill: mill>town=5", .labels = "label", .weight = "label");
    REFUSES(text, "--weight", 0);
}

TEST(labels_names_a_node_attribute)
{
#define NAMED(second)                                                                              \
    "<graphml><key id='n' for='node' attr.name='name'/><graph edgedefault='directed'><node "       \
    "id='n0'>" DATA("n", "a &amp; b") "</node>\n<node id='n1'>" second                             \
                                      "</node><edge source='n1' target='n0'/></graph></graphml>"
    READS(NAMED(DATA("n", "\n c\n")), "a & b|c: c>a & b=1", .labels = "Name");
    READS(NAMED(""), "n0|n1: n1>n0=1", 0);
    REFUSES(NAMED(""), ":2: this node has no \"name\"", .labels = "name");
    REFUSES(NAMED(DATA("n", "a &amp; b")), ":2: two nodes have the name", .labels = "name");
    REFUSES(NAMED(""), "they are: 1 \"name\"", .labels = "title");
    static const char gml[] = "graph [ node [ id 1 label \"a\" name \"&#252;\" ] ]";
    READS(gml, "ü:", .labels = "name");
    READS(gml, "1:", .labels = "id");
}

TEST(gml_ids_are_any_words_or_numbers)
{
    READS("graph [ edge [ source \"b\" target a ] node [ id \"a\" ] node [ id b ] directed 1 ]",
          "a|b: b>a=1", 0);
    READS("graph [ node [ id 99999999999999999998 ] node [ id 99999999999999999999 ] ]",
          "99999999999999999998|99999999999999999999:", 0);
    READS("graph [ node [ id 007 ] node [ id -1 ] edge [ source 7.0 target -1 w 1.E-05 ] ]",
          "007|-1: 007>-1=1e-05 -1>007=1e-05", 0);
    READS(GML("edge [ source 8 target 3 weight +INF ]"), "8|3:", 0);
    REFUSES(GML("node [ id 8 ]"), ":2: the vertex \"8\" is declared twice", 0);
    REFUSES(GML("edge [ source 8 ]"), ":2: this edge has no target", 0);
    REFUSES(GML("edge [ source 8 target 3 weight 1 000 ]"), ":2: not valid GML", 0);
}

TEST(gml_edges_keep_their_own_direction)
{
    READS(GML("edge [ source 8 target 3 directed 0 ]"), "8|3: 8>3=1 3>8=1", 0);
    READS(GML("edge [ source 8 target 3 directed 0 ]"), "8|3: 8>3=1",
          .direction = DIRECTION_DIRECTED);
    READS("graph [ node [ id 1 ] node [ id 2 ] edge [ source 2 target 1 directed 1 ] ]",
          "1|2: 2>1=1", 0);
    REFUSES(GML("edge [ source 8 target 3 directed 2 ]"), ":2: directed is \"2\"", 0);
}

TEST(gml_reads_alike_wherever_a_chunk_ends)
{
    static const char text[] = "\r\n" GML("# note\r\nedge [ source 8 target 3 weight \"25\" ]");
    static char padded[(64 << 10) + sizeof text];
    for (size_t blanks = (64 << 10) - sizeof text; blanks <= 64 << 10; blanks++) {
        memset(padded, ' ', blanks);
        memcpy(padded + blanks, text, sizeof text);
        check_graph(padded, strlen(padded), "8|3: 8>3=25", (read_options){.format = "gml"});
        check_refusal(padded, strlen(padded) - 1, ":4: not valid GML",
                      (read_options){.format = "gml"});
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(graphml_weights_are_exact_or_refused),
        cmocka_unit_test(graphml_attributes_are_chosen_like_columns),
        cmocka_unit_test(graphml_edges_keep_their_own_direction),
        cmocka_unit_test(graphml_that_is_no_plain_graph_is_refused),
        cmocka_unit_test(gml_is_undirected_unless_it_says),
        cmocka_unit_test(gml_labels_count_where_all_are_distinct),
        cmocka_unit_test(gml_weights_are_exact_or_refused),
        cmocka_unit_test(graphml_expands_only_its_own_entities),
        cmocka_unit_test(graphml_loads_no_other_file),
        cmocka_unit_test(graphml_entities_cannot_expand_without_end),
        cmocka_unit_test(graphml_passes_over_other_namespaces),
        cmocka_unit_test(gml_strings_have_entities),
        cmocka_unit_test(graphml_keys_count_by_name_and_use),
        cmocka_unit_test(an_attribute_that_wins_late_has_no_values_of_its_rival),
        cmocka_unit_test(ids_and_captions_are_no_weights),
        cmocka_unit_test(unweighted_edges_beside_other_numbers_are_refused),
        cmocka_unit_test(yed_gives_captions_and_groups),
        cmocka_unit_test(labels_names_a_node_attribute),
        cmocka_unit_test(gml_ids_are_any_words_or_numbers),
        cmocka_unit_test(gml_edges_keep_their_own_direction),
        cmocka_unit_test(gml_reads_alike_wherever_a_chunk_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
