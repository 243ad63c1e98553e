/* GraphML's keys: the attribute that each id stands for. Keys of one name are one attribute,
 * whatever their types, since NetworkX declares a key for each type of value. */
#ifndef APSP_IO_READERS_FORMATS_GRAPHML_KEYS_H
#define APSP_IO_READERS_FORMATS_GRAPHML_KEYS_H

#include "io/readers/formats/elements.h"
#include "io/readers/formats/xml_events.h"

#define NO_ATTRIBUTE UINT32_MAX

/* Starts zeroed. Nodes and edges have one each: Cytoscape gives both the same ids. */
typedef struct {
    label_set *ids;
    uint32_t *attributes; /* of each id; NO_ATTRIBUTE for yEd's drawings */
    size_t capacity;
} key_table;

/* Takes a <key>, if it is for this kind of element. Stores its attribute, or NO_ATTRIBUTE. */
apsp_status keys_declare(key_table *keys, element_list *list, element_kind kind, const xml_tag *key,
                         uint32_t *index);

/* Whether the id is declared; if so, stores its attribute. */
bool keys_find(const key_table *keys, span id, uint32_t *index);

size_t keys_bytes(const key_table *keys);
void keys_free(key_table *keys);

#endif
