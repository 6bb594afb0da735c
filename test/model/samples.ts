// Inputs that the built-in judge leaves alone, so that any change comes from a model.

export const PADDED_COMMENT = '// Three was felt to be a good and sensible number here.';

export const PADDED_SOURCE = `export const limit = 3;\n${PADDED_COMMENT}\nexport const rate = 2;\n`;
