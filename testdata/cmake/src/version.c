const char *filters_label(void) { return FILTERS_LABEL; }
