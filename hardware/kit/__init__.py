"""The printable and cuttable kit: one drawing, output as PDF, SVG or pixels."""
