#include "io/readers/formats/graphml_keys.h"

#include "base/memory.h"

/* The type is otherwise ignored: writers omit it, and put numbers under "string". */
static apsp_status attribute_of_key(attribute_set *set, const reader *r, const xml_tag *key,
                                    uint32_t *index)
{
    const span name = xml_attribute(key, "attr.name");
    if (name.length == 0 && xml_attribute(key, "yfiles.type").length > 0)
        return APSP_OK;
    TRY(attributes_meet(set, r, name.length > 0 ? name : xml_attribute(key, "id"), index));
    set->all[*index].declared = true;
    set->all[*index].boolean |= span_is(xml_attribute(key, "attr.type"), "boolean");
    return APSP_OK;
}

apsp_status keys_declare(key_table *keys, element_list *list, element_kind kind, const xml_tag *key,
                         uint32_t *index)
{
    const input *in = &list->r->in;
    const span scope = xml_attribute(key, "for"), id = xml_attribute(key, "id");
    const bool for_all = scope.length == 0 || span_is(scope, "all");
    *index = NO_ATTRIBUTE;
    if (!elements_want_values(list, kind) ||
        (!for_all && !span_is(scope, kind == NODE ? "node" : "edge")))
        return APSP_OK;
    TRY(attribute_of_key(&list->attributes[kind], list->r, key, index));
    uint32_t earlier, number;
    if (keys_find(keys, id, &earlier)) {
        if (earlier == *index || for_all)
            return APSP_OK;
        return REFUSE(in, "two keys have the id %s; rename one", quote_span(id).text);
    }
    TRY(labels_intern_in(&keys->ids, id.text, id.length, &number, in->error));
    TRY(reserve(&keys->attributes, &keys->capacity, (size_t)number + 1, sizeof *keys->attributes,
                in->error));
    keys->attributes[number] = *index;
    return APSP_OK;
}

bool keys_find(const key_table *keys, span id, uint32_t *index)
{
    const uint32_t number =
        keys->ids ? labels_find_bytes(keys->ids, id.text, id.length) : NO_VERTEX;
    if (number != NO_VERTEX)
        *index = keys->attributes[number];
    return number != NO_VERTEX;
}

size_t keys_bytes(const key_table *keys)
{
    return labels_bytes(keys->ids) + keys->capacity * sizeof *keys->attributes;
}

void keys_free(key_table *keys)
{
    labels_free(keys->ids);
    free(keys->attributes);
}
