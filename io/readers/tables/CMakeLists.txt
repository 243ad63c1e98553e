target_sources(apsp_library PRIVATE columns.c costs.c decimal_marks.c doubts.c end_choice.c facts.c
               header.c integer_order.c matrix_shape.c names.c pivot.c plain_rows.c plain_scan.c
               reader.c row_costs.c rows.c sample.c side_columns.c side_table.c twin_labels.c
               vertices.c ways.c weight_choice.c)
