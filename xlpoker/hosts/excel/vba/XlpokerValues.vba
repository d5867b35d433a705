' Turns Excel's arguments into plain values, and Python's answer into what a cell takes.
Option Explicit
Option Private Module

Private Const DOWN As Long = 1
Private Const ACROSS As Long = 2

' The function's name, then the value of each argument. Empty if Excel has yet to calculate one of their cells.
Public Function RequestFor(ByVal functionName As String, ByRef given As Variant) As Variant
    Dim request() As Variant, i As Long, spareRows As Long, spareColumns As Long
    For i = 0 To UBound(given)
        If IsMissing(given(i)) Then given(i) = Empty
    Next i
    spareRows = SpareLines(given, DOWN)
    spareColumns = SpareLines(given, ACROSS)
    ReDim request(0 To UBound(given) + 1)
    request(0) = functionName
    For i = 0 To UBound(given)
        If IsObject(given(i)) Then
            request(i + 1) = ValuesOf(given(i), spareRows, spareColumns)
            If IsPending(given(i), request(i + 1)) Then Exit Function
        Else
            request(i + 1) = given(i)
        End If
    Next i
    RequestFor = request
End Function

Private Function ValuesOf(ByVal block As Range, ByVal spareRows As Long, ByVal spareColumns As Long) As Variant
    Dim rowCount As Long, columnCount As Long
    rowCount = block.Rows.Count
    columnCount = block.Columns.Count
    If ReachesEdge(block, DOWN) Then rowCount = rowCount - spareRows
    If ReachesEdge(block, ACROSS) Then columnCount = columnCount - spareColumns
    If block.Areas.Count > 1 Then
        ValuesOf = SEVERAL_AREAS ' Value2 would give the first area alone.
    ElseIf CDbl(rowCount) * columnCount > MOST_CELLS Then
        ValuesOf = TOO_LARGE
    Else
        ValuesOf = block.Resize(rowCount, columnCount).Value2 ' Value would round a currency cell.
    End If
End Function

' A formula that Excel has yet to calculate reads as Empty, which a calculated one never does.
Private Function IsPending(ByVal block As Range, ByRef values As Variant) As Boolean
    Dim formulas As Variant, r As Long, c As Long
    If Not IsArray(values) Then
        If IsEmpty(values) Then IsPending = block.Cells(1, 1).HasFormula
        Exit Function
    End If
    If block.HasFormula = False Then Exit Function ' It is Null if only some cells have one.
    For c = 1 To UBound(values, 2)
        For r = 1 To UBound(values, 1)
            If IsEmpty(values(r, c)) Then
                If IsEmpty(formulas) Then formulas = block.Resize(UBound(values, 1), UBound(values, 2)).Formula
                IsPending = Left$(formulas(r, c), 1) = "="
                If IsPending Then Exit Function
            End If
        Next r
    Next c
End Function

' How many empty rows, or columns, to cut from the end of each reference that runs to the edge of its sheet.
' All lose the same number and stay longer than any other argument, so sizes match only if they did before.
Private Function SpareLines(ByRef given As Variant, ByVal direction As Long) As Long
    Dim i As Long, spare As Long, shortestCut As Long, longestOther As Long, block As Range
    spare = MOST_CELLS
    shortestCut = MOST_CELLS
    longestOther = 1
    For i = 0 To UBound(given)
        If ReachesEdge(given(i), direction) Then
            Set block = given(i)
            spare = Least(spare, LastLine(block, direction) - LastLine(block.Worksheet.UsedRange, direction))
            shortestCut = Least(shortestCut, Extent(block, direction))
        ElseIf Extent(given(i), direction) > longestOther Then
            longestOther = Extent(given(i), direction)
        End If
    Next i
    spare = Least(spare, shortestCut - longestOther - 1)
    If spare > 0 Then SpareLines = spare
End Function

Private Function ReachesEdge(ByRef argument As Variant, ByVal direction As Long) As Boolean
    If IsObject(argument) Then
        ReachesEdge = LastLine(argument, direction) = Extent(argument.Worksheet.Cells, direction)
    End If
End Function

Private Function LastLine(ByVal block As Range, ByVal direction As Long) As Long
    LastLine = IIf(direction = DOWN, block.Row, block.Column) + Extent(block, direction) - 1
End Function

Private Function Extent(ByRef argument As Variant, ByVal direction As Long) As Long
    Extent = 1
    If IsObject(argument) Then
        Extent = IIf(direction = DOWN, argument.Rows.Count, argument.Columns.Count)
    ElseIf HasRows(argument) Then
        Extent = UBound(argument, direction) - LBound(argument, direction) + 1
    ElseIf IsArray(argument) And direction = ACROSS Then
        Extent = UBound(argument) - LBound(argument) + 1
    End If
End Function

Private Function Least(ByVal first As Long, ByVal other As Long) As Long
    Least = IIf(first < other, first, other)
End Function

' True for an array of two dimensions. One of a single dimension is a row.
Private Function HasRows(ByRef values As Variant) As Boolean
    If Not IsArray(values) Then Exit Function
    On Error Resume Next
    HasRows = UBound(values, 2) >= LBound(values, 2)
End Function

Public Function WithErrorValues(ByVal answer As Variant) As Variant
    Dim r As Long, c As Long
    If HasRows(answer) Then
        For r = LBound(answer, 1) To UBound(answer, 1)
            For c = LBound(answer, 2) To UBound(answer, 2)
                answer(r, c) = CellValue(answer(r, c))
            Next c
        Next r
    ElseIf IsArray(answer) Then
        For c = LBound(answer) To UBound(answer)
            answer(c) = CellValue(answer(c))
        Next c
    Else
        answer = CellValue(answer)
    End If
    WithErrorValues = answer
End Function

' Excel shows #VALUE! for an array of Variants with text of over 255 characters, but takes an array of Strings.
' Python shortens such text in any array that can't be one of Strings.
Public Function WithLongTexts(ByRef answer As Variant) As Variant
    Dim texts() As String, cell As Variant, i As Long, rowCount As Long
    WithLongTexts = answer
    If Not IsArray(answer) Then Exit Function
    rowCount = Extent(answer, DOWN)
    ReDim texts(0 To rowCount - 1, 0 To Extent(answer, ACROSS) - 1)
    For Each cell In answer ' This goes down each column in turn.
        If VarType(cell) <> vbString Then Exit Function
        texts(i Mod rowCount, i \ rowCount) = cell
        i = i + 1
    Next cell
    WithLongTexts = texts
End Function

Private Function CellValue(ByVal sent As Variant) As Variant
    CellValue = sent
    If VarType(sent) = vbString Then
        If Left$(sent, Len(ERROR_MARK)) = ERROR_MARK Then CellValue = CVErr(CLng(Mid$(sent, Len(ERROR_MARK) + 1)))
    End If
End Function
