#include "CEpisodeXML.h"

#include <libxml/HTMLparser.h>
#include <string.h>

void ek_html_parse(const uint8_t *bytes, int count, ek_html_callbacks callbacks, void *context) {
    htmlSAXHandler handler;
    memset(&handler, 0, sizeof handler);
    handler.startElement = callbacks.start;
    handler.endElement = callbacks.end;
    handler.characters = callbacks.text;
    handler.ignorableWhitespace = callbacks.text;
    handler.cdataBlock = callbacks.text;

#if LIBXML_VERSION >= 21100
    htmlParserCtxtPtr parser = htmlNewSAXParserCtxt(&handler, context);
    if (!parser) return;
#else
    htmlParserCtxtPtr parser = htmlNewParserCtxt();
    if (!parser) return;
    *parser->sax = handler;
    parser->userData = context;
#endif
    int options = HTML_PARSE_RECOVER | HTML_PARSE_NONET | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                  HTML_PARSE_IGNORE_ENC | HTML_PARSE_NOIMPLIED;
    xmlFreeDoc(htmlCtxtReadMemory(parser, (const char *)bytes, count, NULL, "UTF-8", options));
    htmlFreeParserCtxt(parser);
}
