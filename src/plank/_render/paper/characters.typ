// One character a page, to find out which of them the fonts lack.
#import "style.typ": data, serif

#set page(width: 40pt, height: 40pt, margin: 10pt)
#set text(font: serif)
#for character in data { page(character) }
