#include "CFloor.h"

#include <libxml/parser.h>
#include <string.h>

static void start(void *user, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri, int namespace_count,
                  const xmlChar **namespaces, int attribute_count, int defaulted, const xmlChar **attributes) {}
static void end(void *user, const xmlChar *local, const xmlChar *prefix, const xmlChar *uri) {}
static void text(void *user, const xmlChar *bytes, int count) {}

bool floor_parse(const char *bytes, size_t count) {
    xmlSAXHandler handler;
    memset(&handler, 0, sizeof handler);
    handler.initialized = XML_SAX2_MAGIC;
    handler.startElementNs = start;
    handler.endElementNs = end;
    handler.characters = text;
    handler.cdataBlock = text;
    xmlParserCtxtPtr parser = xmlCreatePushParserCtxt(&handler, &handler, NULL, 0, NULL);
    xmlCtxtUseOptions(parser, XML_PARSE_NONET | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    // Chunks of 64 KiB are libxml2's fastest mode.
    for (size_t offset = 0; offset < count; offset += 65536) {
        xmlParseChunk(parser, bytes + offset, count - offset < 65536 ? (int)(count - offset) : 65536, 0);
    }
    xmlParseChunk(parser, NULL, 0, 1);
    bool is_well_formed = parser->wellFormed;
    xmlFreeDoc(parser->myDoc);
    xmlFreeParserCtxt(parser);
    return is_well_formed;
}
