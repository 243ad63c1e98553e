/* From a file's elements to its graph. Edges keep their order, and their ends as written. */
#ifndef APSP_IO_READERS_FORMATS_ELEMENT_GRAPH_H
#define APSP_IO_READERS_FORMATS_ELEMENT_GRAPH_H

#include "io/readers/formats/elements.h"

/* Fills the list with `gather`, builds the reader's result from it, and frees it. */
apsp_status read_elements(element_list *list, apsp_status (*gather)(element_list *list));

#endif
