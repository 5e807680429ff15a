// One drawing a page, all on the same canvas.
#import "style.typ": data, drawing

#set page(width: data.width * 1pt, height: data.height * 1pt, margin: 0pt, fill: rgb(data.fill))
#for figure in data.figures { page(align(center, drawing(figure, data.scale * 1pt))) }
