/* Held around any call that uses the process-wide state or locks of igraph or libxml2. A fork waits
 * for it, so that no child inherits them half used; hence no caller's callback may run under it. */
#ifndef APSP_IO_READERS_FORMATS_PARSER_LOCK_H
#define APSP_IO_READERS_FORMATS_PARSER_LOCK_H

void hold_foreign_parsers(void);
void release_foreign_parsers(void);

#endif
